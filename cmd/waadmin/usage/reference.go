package usage

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

//go:embed introduction.md
var introduction string

// Reference is a page in Markdown with every command and flag.
func Reference(app *kong.Application) string {
	var page strings.Builder
	page.WriteString(introduction)
	commands := app.Leaves(true)
	for _, c := range commands {
		fmt.Fprintf(&page, "| %s | %s |\n", link(c), cell(c.Help))
	}
	page.WriteString("\n## Flags of every command\n" + table(nil, app.Flags))
	for i, c := range commands {
		fmt.Fprintf(&page, "\n## %s\n\n    %s\n\n%s\n", c.Path(), synopsis(c), c.Help)
		flags := ownFlags(c)
		for _, earlier := range commands[:i] {
			if rest, has := without(flags, ownFlags(earlier)); has {
				flags = rest
				fmt.Fprintf(&page, "It takes the flags of %s.\n", link(earlier))
				break
			}
		}
		page.WriteString(table(c.Positional, flags))
	}
	return page.String()
}

func link(c *kong.Node) string {
	return fmt.Sprintf("[`%s`](#%s)", c.Path(), strings.ReplaceAll(c.Path(), " ", "-"))
}

// ownFlags leaves out those of every command.
func ownFlags(c *kong.Node) []*kong.Flag { return slices.Concat(c.AllFlags(true)[1:]...) }

// without takes a long list of flags out of one that has them all.
func without(flags, others []*kong.Flag) (rest []*kong.Flag, has bool) {
	const long = 6
	rest = slices.DeleteFunc(slices.Clone(flags), func(f *kong.Flag) bool {
		return slices.ContainsFunc(others, func(o *kong.Flag) bool {
			return row(o.Value) == row(f.Value)
		})
	})
	return rest, len(others) >= long && len(flags)-len(rest) == len(others)
}

func synopsis(c *kong.Node) string {
	words := []string{c.FullPath()}
	for _, argument := range c.Positional {
		words = append(words, spelling(argument))
	}
	for _, flag := range ownFlags(c) {
		if flag.Required {
			words = append(words, spelling(flag.Value))
		}
	}
	return strings.Join(words, " ")
}

func spelling(v *kong.Value) string {
	name := strings.ToUpper(v.Name)
	switch {
	case v.Flag != nil && v.IsBool():
		return "--" + v.Name
	case v.Flag != nil && v.Enum != "":
		return "--" + v.Name + " " + strings.Trim(strings.Join(v.EnumSlice(), "|"), "|")
	case v.Flag != nil:
		return "--" + v.Name + " " + placeholder(v)
	case v.IsCumulative():
		name += "..."
	}
	if !v.Required {
		return "[" + name + "]"
	}
	return name
}

func placeholder(v *kong.Value) string {
	switch {
	case v.Flag.PlaceHolder != "":
		return v.Flag.PlaceHolder
	case v.Target.Type().String() == "time.Duration":
		return "TIME"
	case strings.HasPrefix(v.Target.Type().String(), "int"):
		return "N"
	}
	return strings.ToUpper(v.Name[strings.LastIndex(v.Name, "-")+1:])
}

func table(arguments []*kong.Value, flags []*kong.Flag) string {
	var rows []string
	for _, argument := range arguments {
		rows = append(rows, row(argument))
	}
	for _, flag := range flags {
		if !flag.Hidden {
			rows = append(rows, row(flag.Value))
		}
	}
	if len(rows) == 0 {
		return ""
	}
	return "\n| | default | meaning |\n| --- | --- | --- |\n" + strings.Join(rows, "")
}

func row(v *kong.Value) string {
	usual := ""
	if v.Default != "" {
		usual = "`" + v.Default + "`"
	}
	help := strings.ReplaceAll(v.Help, "<", `\<`)
	return fmt.Sprintf("| `%s` | %s | %s |\n", cell(spelling(v)), cell(usual), cell(help))
}

func cell(text string) string { return strings.ReplaceAll(text, "|", `\|`) }
