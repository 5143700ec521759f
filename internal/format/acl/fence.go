package acl

import (
	"strings"

	"golang.org/x/net/publicsuffix"
)

const (
	letters = "abcdefghijklmnopqrstuvwxyz"

	genericTopLevels = "aero app art biz blog cat cloud club com coop dev edu gov info int link " +
		"live media mil mobi museum name net news online org page pro shop site space store tech " +
		"top travel website wiki xyz"
)

// usualTopLevels has the keys, such as "cz,", of the countries and the common generic domains.
func usualTopLevels() map[string]bool {
	keys := map[string]bool{}
	for name := range strings.FieldsSeq(genericTopLevels) {
		keys[name+","] = true
	}
	for _, first := range letters {
		for _, second := range letters {
			name := string(first) + string(second)
			// Some countries are listed only with a second level.
			if _, icann := publicsuffix.PublicSuffix("org." + name); icann {
				keys[name+","] = true
			}
		}
	}
	return keys
}

// topLevelOf is the key up to and with its first comma. It is empty where the
// host has a single label: pywb's search cannot be trusted with such a rule.
func topLevelOf(key string) string {
	rest := strings.TrimLeft(key, letters+"0123456789-_")
	if rest == key || !strings.HasPrefix(rest, ",") {
		return ""
	}
	return key[:len(key)-len(rest)+1]
}

// fence closes all that lies outside the top-level domains, to everyone.
//
// pywb's own catch-all, "*,", will not do: the search ends on the first line
// that sorts below the address's top-level domain. So for any address that very
// line must match, and no second line can open it to the reading room.
func fence(topLevels map[string]bool) []rule {
	keys := map[string]bool{}
	for c := '!'; c <= '~'; c++ {
		keys[string(c)] = true
	}
	for topLevel := range topLevels {
		for i := 1; i < len(topLevel); i++ {
			keys[topLevel[:i]] = true
			for c := rune(topLevel[i]) + 1; c <= '~'; c++ {
				if c < 'A' || c > 'Z' {
					keys[topLevel[:i]+string(c)] = true
				}
			}
		}
	}
	rules := make([]rule, 0, len(keys))
	for key := range keys {
		rules = append(rules, rule{key, verdict{public: always, blocked: always}})
	}
	return rules
}
