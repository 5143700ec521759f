package livesite

import (
	"cmp"
	"encoding/json"
	"html"
	"path"
	"slices"

	"github.com/waadmin/waadmin/internal/format/metadata"
)

// node is an object of JSON-LD, in the terms of schema.org.
type node = map[string]any

// addLinkedData reads what is said of the site as a whole, and not of one of
// its articles. A script that is no JSON says nothing.
func (c *claims) addLinkedData(script []byte) {
	var top any
	if json.Unmarshal(script, &top) != nil {
		return
	}
	nodes := listOf(top)
	if outer, ok := top.(node); ok {
		nodes = append(nodes, listOf(outer["@graph"])...)
	}
	for _, item := range nodes {
		switch n, _ := item.(node); {
		case hasType(n, "WebSite", "WebPage", "CollectionPage", "Blog", "Periodical", "Newspaper"):
			c.addSite(n)
		case hasType(n, "Organization", "NewsMediaOrganization", "GovernmentOrganization", "NGO"):
			c.addValues(metadata.Publisher, n["name"])
		}
	}
}

func (c *claims) addSite(n node) {
	c.addValues(metadata.Title, n["name"])
	c.addValues(metadata.Alternative, n["alternateName"])
	c.addValues(metadata.Description, n["description"])
	c.addValues(metadata.Abstract, n["abstract"])
	c.addValues(metadata.Subject, n["keywords"])
	c.addValues(metadata.Creator, n["author"], n["creator"])
	c.addValues(metadata.Publisher, n["publisher"])
	c.addValues(metadata.Issued, n["datePublished"])
	c.addValues(metadata.Language, n["inLanguage"])
	c.addValues(metadata.ISSN, n["issn"])
}

// addValues takes texts, and objects that have a name or a value.
func (c *claims) addValues(e metadata.Element, properties ...any) {
	for _, property := range properties {
		for _, value := range listOf(property) {
			text, _ := value.(string)
			if n, ok := value.(node); ok {
				name, _ := n["name"].(string)
				literal, _ := n["@value"].(string)
				text = cmp.Or(name, literal)
			}
			c.add(LinkedData, e, html.UnescapeString(text))
		}
	}
}

func hasType(n node, types ...string) bool {
	return slices.ContainsFunc(listOf(n["@type"]), func(value any) bool {
		name, _ := value.(string)
		return slices.Contains(types, path.Base(name))
	})
}

func listOf(value any) []any {
	if list, ok := value.([]any); ok {
		return list
	}
	return []any{value}
}
