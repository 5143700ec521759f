package sso

import "strings"

// claims are what the provider says of a user.
type claims map[string]any

// find takes a name with dots for a path, unless a claim has that very name.
func (c claims) find(name string) any {
	if value, found := c[name]; found {
		return value
	}
	first, rest, _ := strings.Cut(name, ".")
	if inner, nested := c[first].(map[string]any); nested {
		return claims(inner).find(rest)
	}
	return nil
}

func (c claims) text(name string) string {
	text, _ := c.find(name).(string)
	return text
}

// list takes one text for a list too, as some providers give a single group.
func (c claims) list(name string) (texts []string) {
	items, several := c.find(name).([]any)
	if !several {
		items = []any{c.find(name)}
	}
	for _, item := range items {
		if text, is := item.(string); is {
			texts = append(texts, text)
		}
	}
	return texts
}

// email leaves out an address that the provider doubts.
func (c claims) email() string {
	if verified := c["email_verified"]; verified == false || verified == "false" {
		return ""
	}
	return c.text("email")
}
