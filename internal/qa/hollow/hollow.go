package hollow

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Kind is what a page stands in for content with.
type Kind string

// The kinds.
const (
	Content   Kind = ""
	NotFound  Kind = "not-found"
	Parked    Kind = "parked"
	ErrorPage Kind = "error-page"
	Challenge Kind = "challenge"
	Login     Kind = "login-wall"
	Consent   Kind = "consent-wall"
	Shell     Kind = "shell"
	Blank     Kind = "blank"
)

// The letters of prose that a wall and a shell may have of their own.
const wallProse, shellProse = 120, 200

// Judge gives the page's kind, and the words that tell it. What a page is about never counts:
// it must say the thing itself, and little else.
func (p Page) Judge() (_ Kind, evidence string) {
	if len(p.prose) > 20_000 ||
		p.Refreshes && len(p.Text) > 0 && len(p.links) > 0 && len(p.Text) < 100 {
		return Content, ""
	}
	sentences := slices.DeleteFunc(split(quoted.ReplaceAllString(p.prose, " ")), p.isHeadline)
	length := letters(split(p.prose), nil)
	for _, s := range standIns {
		if evidence := s.find(p, sentences, length); evidence != "" {
			return s.kind, evidence
		}
	}
	if evidence := p.loginWall(sentences, length); evidence != "" {
		return Login, evidence
	}
	if evidence := p.consentWall(sentences); evidence != "" {
		return Consent, evidence
	}
	return p.emptiness(length), ""
}

var subtitle = regexp.MustCompile(`(: | [–—-] )\S+ \S`)

// isHeadline is true for a heading with a subtitle, which names a topic and asserts nothing.
func (p Page) isHeadline(sentence string) bool {
	return subtitle.MatchString(sentence) && slices.Contains(p.headings, sentence)
}

var sentenceEnd = regexp.MustCompile(`[.!?] |¶`)

func split(prose string) []string {
	all := sentenceEnd.Split(prose, -1)
	for i := range all {
		all[i] = strings.TrimSpace(all[i])
	}
	return slices.DeleteFunc(all, func(s string) bool { return s == "" })
}

// letters counts those of the sentences that are not on a topic, which may be nil.
func letters(sentences []string, topic *regexp.Regexp) (n int) {
	for _, s := range sentences {
		if topic == nil || !topic.MatchString(fold(s)) {
			n += utf8.RuneCountInString(s)
		}
	}
	return n
}

func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}

// first gives the first text that matches.
func first(texts []string, pattern *regexp.Regexp) string {
	for _, text := range texts {
		if pattern.MatchString(fold(text)) {
			return fmt.Sprintf("%.200s", text)
		}
	}
	return ""
}

// A title often has the site's name after one of these.
var titleBreak = regexp.MustCompile(` [|·»–—-] | :: `)

// headingParts leaves an article's headline whole, also where the title repeats it.
func (p Page) headingParts() []string {
	if p.Title == "" || len(p.headings) == 0 {
		return p.headings
	}
	inBody := p.headings[1:]
	parts := slices.DeleteFunc(titleBreak.Split(p.Title, 4), func(part string) bool {
		return slices.ContainsFunc(inBody, func(h string) bool { return strings.Contains(h, part) })
	})
	return append(parts, inBody...)
}

func (s signs) find(p Page, sentences []string, length int) string {
	// A contact form may well ask whether its sender is a robot.
	if length > s.longest || s.kind == Challenge && p.takesMessage && len(p.links) > 0 {
		return ""
	}
	evidence := cmp.Or(first(p.headingParts(), s.heading), first(sentences, s.sentence))
	if evidence == "" && s.code != nil {
		return s.code.FindString(p.code)
	}
	return evidence
}

// otherLinks counts those that are not on a topic.
func (p Page) otherLinks(topic *regexp.Regexp) (n int) {
	for _, link := range p.links {
		if !topic.MatchString(fold(link)) && !legalTopic.MatchString(fold(link)) {
			n++
		}
	}
	return n
}

// loginWall lets a site pass that merely has a box to sign in.
func (p Page) loginWall(sentences []string, length int) string {
	if length > 400 {
		return ""
	}
	isAlone := letters(sentences, loginTopic) < wallProse && p.otherLinks(loginTopic) <= 1
	said, parts := first(sentences, loginSentence), p.headingParts()
	heading := first(parts[:min(len(parts), 2)], loginHeading)
	switch {
	case said != "" && (isAlone || p.asksPassword):
		return said
	case p.asksPassword && (isAlone || heading != "" && letters(sentences, loginTopic) < wallProse):
		return cmp.Or(heading, fmt.Sprintf("%.200s", p.Text), "password")
	}
	return ""
}

// consentWall lets a site pass that has a banner over its content.
func (p Page) consentWall(sentences []string) string {
	if first(p.buttons, consentButton) == "" || letters(sentences, consentTopic) >= wallProse ||
		p.otherLinks(consentButton) > 1 {
		return ""
	}
	return first(sentences, consentTopic)
}

func (p Page) emptiness(length int) Kind {
	isBare := len(p.links) == 0 && !p.hasPicture && !p.hasFrame
	switch {
	case p.Refreshes || length >= shellProse:
	case p.scripted && (p.emptyApp || isBare && length < 60 ||
		len(p.links) <= 1 && needsScripts.MatchString(fold(p.code+" "+p.prose))):
		return Shell
	case isBare && p.Text == "":
		return Blank
	}
	return Content
}
