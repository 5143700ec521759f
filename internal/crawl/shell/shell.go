// Package shell tells from a page's HTML whether it needs its scripts.
package shell

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// leastText is the letters below which a page with scripts is an empty shell.
const leastText = 200

var (
	builds = regexp.MustCompile(`\bfetch\(|XMLHttpRequest|\$\.(ajax|get|post)|IntersectionObserver|` +
		`innerHTML|insertAdjacentHTML|document\.write|createElement\(.(a|img|video)['"]|` +
		`location(\.href)? *=[^=]|location\.(replace|assign)`)
	appRoot   = regexp.MustCompile(`^(root|app|__next|__nuxt|___gatsby)$`)
	endless   = regexp.MustCompile(`(?i)(load|show)[-_]?more|(infinite|endless)[-_]?scroll`)
	runsAsJS  = regexp.MustCompile(`(?i)^(|module|.*(java|ecma)script)$`)
	notAsText = []string{"script", "style", "noscript", "template", "title"}
)

// Verdict is what the HTML tells.
type Verdict struct {
	// Needs says that the page builds or loads content with scripts.
	Needs bool
	// Scripts names the script files that it loads, which may do so as well.
	Scripts string
}

// Judge reads a page in any charset that has ASCII in it.
func Judge(page []byte) Verdict {
	r := reading{tokens: html.NewTokenizer(bytes.NewReader(page))}
	for kind := r.tokens.Next(); kind != html.ErrorToken; kind = r.tokens.Next() {
		switch kind {
		case html.StartTagToken, html.SelfClosingTagToken:
			r.start(r.tokens.Token())
		case html.EndTagToken:
			r.signs, r.within = r.signs || r.emptyRoot, ""
		case html.TextToken:
			r.read(bytes.TrimSpace(r.tokens.Raw()))
		}
	}
	slices.Sort(r.files)
	return Verdict{
		Needs:   r.scripted && (r.signs || r.letters < leastText),
		Scripts: strings.Join(r.files, " "),
	}
}

type reading struct {
	tokens *html.Tokenizer
	// within is the element whose text comes next, and emptyRoot says that it is an app's.
	within          string
	emptyRoot       bool
	scripted, signs bool
	letters         int
	files           []string
}

func (r *reading) start(tag html.Token) {
	attribute := func(name string) string {
		for _, a := range tag.Attr {
			if a.Key == name {
				return a.Val
			}
		}
		return ""
	}
	r.within = tag.Data
	r.emptyRoot = tag.Data == "app-root" || appRoot.MatchString(attribute("id"))
	if tag.Data != "script" {
		r.scripted = r.scripted || attribute("onclick") != "" || attribute("onload") != ""
		r.signs = r.signs || attribute("hx-get") != "" ||
			tag.Data != "link" && tag.Data != "body" && namesEndless(attribute("class")+attribute("id"))
		return
	}
	if !runsAsJS.MatchString(attribute("type")) {
		r.within = "template"
		return
	}
	r.scripted = true
	if file, _, _ := strings.Cut(attribute("src"), "?"); file != "" {
		r.files = append(r.files, path.Base(file))
	}
}

// namesEndless spares most elements the expression.
func namesEndless(names string) bool {
	return (strings.Contains(names, "ore") || strings.Contains(names, "croll")) &&
		endless.MatchString(names)
}

func (r *reading) read(text []byte) {
	r.emptyRoot = r.emptyRoot && len(text) == 0
	if r.within == "script" {
		r.signs = r.signs || builds.Match(text)
	} else if !slices.Contains(notAsText, r.within) {
		r.letters += len(text)
	}
}
