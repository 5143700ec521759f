package weburl

import (
	"regexp"
	"slices"
	"strings"
)

// MethodParameter is in the index key of the answer to a POST or a PUT.
const MethodParameter = "__wb_method="

var (
	// A time in seconds or milliseconds, a random fraction, or a name that jQuery made up.
	passingValue = regexp.MustCompile(`^(1\d{9}(\d{3})?(\.\d+)?|0\.\d{8,}|(jquery|jsonp)[\d_]+)$`)
	// These never choose content.
	passingName = regexp.MustCompile(`^(_+|_?(cb|rand|random|rnd|nocache|no_cache|` +
		`cache_?bust(er)?|bust)|callback|jsonp|jsoncallback|utm_\w+|fbclid|gclid)(\.\d+_)?$`)
	// These may, unless they hold such a value. A parameter named "id" always does.
	clockName  = regexp.MustCompile(`^(_?(t|ts|r|v|z|time|timestamp|now|dc|ord|nonce|cache|c)|)$`)
	versionKey = regexp.MustCompile(`^(v|ver|version|rev|hash|[0-9a-f.]+)$`)
	staticFile = regexp.MustCompile(
		`\.(css|m?js|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|otf|eot)$`,
	)
)

func isPassing(path, parameter string) bool {
	name, value, named := strings.Cut(parameter, "=")
	if !named {
		return passingValue.MatchString(name) || staticFile.MatchString(path)
	}
	return passingName.MatchString(name) ||
		clockName.MatchString(name) && passingValue.MatchString(value) ||
		versionKey.MatchString(name) && staticFile.MatchString(path)
}

// SteadyKey is an index key without the parameters that only defeat caches.
func SteadyKey(key string) string {
	path, query, found := strings.Cut(key, "?")
	if !found {
		return key
	}
	kept := slices.DeleteFunc(strings.Split(query, "&"), func(p string) bool {
		return isPassing(path, p)
	})
	return strings.TrimSuffix(path+"?"+strings.Join(kept, "&"), "?")
}

// SimilarKeys holds the keys with a query that start as this one does, up to its first such
// parameter.
func SimilarKeys(key string) KeyRange {
	path, query, _ := strings.Cut(key, "?")
	parameters := strings.Split(query, "&")
	steady := max(slices.IndexFunc(parameters, func(p string) bool { return isPassing(path, p) }), 0)
	return startingWith(path + "?" + strings.Join(parameters[:steady], "&"))
}
