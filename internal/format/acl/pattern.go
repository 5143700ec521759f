package acl

import (
	"strings"

	"github.com/waadmin/waadmin/internal/weburl"
)

// exact ends a key that must match in full. No index key holds a "#".
const exact = "###"

// pattern matches the index keys that start with its own.
type pattern struct {
	key string
	// excess is set if the pattern closes more than its scope does.
	excess Cause
}

// shape is a scope's key taken apart.
type shape struct {
	kind weburl.ScopeKind
	host string // With the port.
	path string // Empty for a whole host or domain.
}

func shapeOf(s weburl.Scope) shape {
	key := s.Key()
	if s.Kind == weburl.Domain {
		return shape{kind: s.Kind, host: strings.TrimSuffix(key, ", *")}
	}
	host, path, _ := strings.Cut(strings.TrimSuffix(key, "/ *"), ")")
	return shape{kind: s.Kind, host: host, path: path}
}

func (s shape) hasPort() bool { return strings.Contains(s.host, ":") }

func (s shape) isDomainWithPort() bool { return s.kind == weburl.Domain && s.hasPort() }

// inside lists patterns that match nothing outside the scope.
func (s shape) inside() []pattern {
	key := s.host + ")" + s.path
	switch {
	case s.kind == weburl.Page:
		return []pattern{{key: key + exact}}
	case s.path != "":
		return []pattern{{key: key + exact}, {key: key + "/"}, {key: key + "?"}}
	case s.kind == weburl.Domain && !s.hasPort():
		return []pattern{{key: key + "/"}, {key: s.host + ":"}, {key: s.host + ","}}
	}
	return []pattern{{key: key + "/"}}
}

// around lists patterns that match every address with an alias in the scope.
func (s shape) around() []pattern {
	patterns := s.inside()
	switch {
	case s.isDomainWithPort():
		host, _, _ := strings.Cut(s.host, ":")
		return append(patterns, pattern{key: host + ",", excess: DomainPort})
	case s.kind == weburl.Domain:
		return patterns
	case s.kind == weburl.Page:
		// Tracking parameters may be sorted anywhere into a query.
		path, _, _ := strings.Cut(s.path, "?")
		patterns = append(patterns, pattern{key: s.host + ")" + path + "?"})
	}
	if s.path != "" {
		patterns = append(patterns, s.withParameters()...)
	}
	if !s.hasPort() {
		ports := pattern{key: s.host + ":"}
		if s.path != "" {
			ports.excess = OtherPort
		}
		patterns = append(patterns, ports)
	}
	return patterns
}

// withParameters matches a ";" wherever a segment on the way to the path may
// end. What follows a parameter is out of a prefix's sight.
func (s shape) withParameters() (patterns []pattern) {
	path := strings.TrimSuffix(s.path, "/") + "/"
	for i := range len(path) {
		if path[i] != '/' && path[i] != '?' {
			continue
		}
		for _, parameter := range []string{";", "/;", "/.;"} {
			if i > 0 || parameter != ";" {
				key := s.host + ")" + path[:i] + parameter
				patterns = append(patterns, pattern{key: key, excess: PathParameter})
			}
		}
	}
	return patterns
}
