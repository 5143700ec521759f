// Package usage turns kong's model of the commands into shell completion and a page of the manual.
package usage

import (
	"embed"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// Ask is the first argument with which the shells' scripts call the program. So a script
// knows no command, and is never out of date.
const Ask = "__complete"

//go:embed scripts
var scripts embed.FS

// Script gives the completion for bash, zsh or fish.
func Script(shell string) ([]byte, error) { return scripts.ReadFile("scripts/waadmin." + shell) }

// Complete prints what the last word could become, each with a tab and its help. If it
// prints nothing, the shell offers files.
func Complete(w io.Writer, app *kong.Application, words []string) error {
	if len(words) == 0 {
		return nil
	}
	at, last := place{command: app.Node}, words[len(words)-1]
	for _, word := range words[:len(words)-1] {
		at = at.after(word)
	}
	var lines strings.Builder
	for _, o := range at.offers(last) {
		if strings.HasPrefix(o.word, last) {
			fmt.Fprintf(&lines, "%s\t%s\n", o.word, o.help)
		}
	}
	_, err := io.WriteString(w, lines.String())
	return err
}

// place is where some words lead.
type place struct {
	command *kong.Node
	// flag waits for its value.
	flag      *kong.Flag
	arguments int
}

func (p place) after(word string) place {
	named := slices.IndexFunc(p.command.Children, func(c *kong.Node) bool { return c.Name == word })
	switch flag := p.flagNamed(word); {
	case word == "=": // Bash splits --flag=value in three.
	case p.flag != nil:
		p.flag = nil
	case flag != nil && !flag.IsBool():
		p.flag = flag
	case named >= 0:
		p.command = p.command.Children[named]
	case !strings.HasPrefix(word, "-") || word == "-":
		p.arguments++
	}
	return p
}

func (p place) flags() []*kong.Flag { return slices.Concat(p.command.AllFlags(true)...) }

func (p place) flagNamed(word string) *kong.Flag {
	for _, flag := range p.flags() {
		if "--"+flag.Name == word {
			return flag
		}
	}
	return nil
}

type offer struct{ word, help string }

func (p place) offers(last string) (offers []offer) {
	name, _, hasValue := strings.Cut(last, "=")
	switch flag := p.flagNamed(name); {
	case p.flag != nil:
		return choices("", p.flag.Value)
	case flag != nil && hasValue:
		return choices(name+"=", flag.Value)
	case strings.HasPrefix(last, "-"):
		for _, flag := range p.flags() {
			offers = append(offers, offer{"--" + flag.Name, flag.Help})
		}
	case p.arguments < len(p.command.Positional):
		return choices("", p.command.Positional[p.arguments])
	default:
		for _, command := range p.command.Children {
			if !command.Hidden {
				offers = append(offers, offer{command.Name, command.Help})
			}
		}
	}
	return offers
}

func choices(prefix string, v *kong.Value) (offers []offer) {
	for _, choice := range v.EnumSlice() {
		if choice != "" {
			offers = append(offers, offer{prefix + choice, ""})
		}
	}
	return offers
}
