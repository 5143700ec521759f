package seeder

import (
	"regexp"
	"slices"

	"github.com/waadmin/waadmin/internal/weburl"
)

// draw tells what Seeder showed from what it did not, once all is added.
func (v survey) draw() {
	sources, seeded := v.inOrder(), map[string]bool{}
	for _, s := range sources {
		for _, seed := range s.seeds {
			key := seed.scope.Key()
			if seeded[key] = true; seed.current && s.archived() {
				v.harvested[key] = true
			}
			if seed.current && s.public() {
				v.allowed[key] = true
			}
		}
	}
	for _, s := range sources {
		for _, seed := range s.seeds {
			if scope, closes := v.closedBy(seed); closes {
				v.close(scope, seeded)
			}
		}
	}
}

var indexPage = regexp.MustCompile(`(?i)/(index|default)\.\w+$`)

// closedBy gives what a seed keeps closed. One that the allow list has, if only
// for another source, closes nothing. An index page stands for its folder.
func (v survey) closedBy(s seed) (_ weburl.Scope, closes bool) {
	folder := s.scope.Around()
	switch {
	case v.allowed[s.scope.Key()]:
		return s.scope, false
	case !indexPage.MatchString(s.scope.URL.Path()):
		return s.scope, true
	case v.allowed[folder.Key()]:
		return s.scope, s.excluded
	}
	return folder, true
}

func (v survey) close(scope weburl.Scope, seeded map[string]bool) {
	own := scope.Key()
	if _, has := v.closed[own]; has {
		return
	}
	v.closed[own] = scope
	for _, key := range keysAbove(scope) {
		if seeded[key] && key != own {
			v.inside[key] = append(v.inside[key], scope)
		}
	}
}

// keysAbove lists the keys of the scopes that hold all of a scope.
func keysAbove(s weburl.Scope) []string {
	if s.Kind == weburl.Page {
		return s.URL.ScopeKeys()
	}
	return s.URL.ScopeKeys()[1:]
}

// named are the seeds by which a contract names a source.
func (s *source) named() []seed {
	current := slices.DeleteFunc(slices.Clone(s.seeds), func(s seed) bool { return !s.current })
	if len(current) == 0 {
		return s.seeds[:min(1, len(s.seeds))]
	}
	return current
}

// terms gives the scopes and exclusions of a contract over the sources. A valid
// one opens only what Seeder showed: it names a closed source and excludes it
// at once, so that the officer has only to remove the exclusion.
func (v survey) terms(sources []int64, valid bool) (scopes, exclusions []weburl.Scope) {
	var shut []weburl.Scope
	opened, above := map[string]bool{}, map[string]bool{}
	for _, pk := range sources {
		s := v.source(pk)
		for _, seed := range s.named() {
			if valid && (!seed.current || !s.public()) {
				shut = append(shut, seed.scope)
				continue
			}
			scopes, opened[seed.scope.Key()] = append(scopes, seed.scope), true
			for _, key := range keysAbove(seed.scope) {
				above[key] = true
			}
		}
	}
	for _, scope := range scopes {
		exclusions = append(exclusions, v.inside[scope.Key()]...)
	}
	exclusions = slices.DeleteFunc(exclusions, func(s weburl.Scope) bool { return opened[s.Key()] })
	// Excluding these would close the contract's open sources too.
	shut = slices.DeleteFunc(shut, func(s weburl.Scope) bool { return above[s.Key()] })
	return distinct(append(scopes, shut...)), distinct(append(exclusions, shut...))
}

func distinct(scopes []weburl.Scope) []weburl.Scope {
	seen := map[string]bool{}
	return slices.DeleteFunc(scopes, func(s weburl.Scope) bool {
		key := s.Key()
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}
