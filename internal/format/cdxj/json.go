package cdxj

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// jsonQuery flattens JSON, or lines of it, into one parameter for each named
// value. A name that comes again is numbered: a=1&a.2_=2.
func jsonQuery(body []byte) (query string, ok bool) {
	documents := [][]byte{body}
	if !json.Valid(body) {
		documents = bytes.Split(body, []byte("\n"))
	}
	flat := flattener{seen: map[string]int{}}
	for _, document := range documents {
		// This also limits the depth of nesting.
		if !json.Valid(document) {
			return "", false
		}
		flat.tokens = json.NewDecoder(bytes.NewReader(document))
		flat.tokens.UseNumber()
		flat.value("")
	}
	return strings.Join(flat.parameters, "&"), true
}

// flattener reads valid JSON, so its decoder cannot fail.
type flattener struct {
	tokens     *json.Decoder
	seen       map[string]int
	parameters []string
	size       int
}

func (f *flattener) value(name string) {
	token, _ := f.tokens.Token()
	opening, isNested := token.(json.Delim)
	if !isNested {
		f.add(name, pythonText(token))
		return
	}
	for f.tokens.More() {
		if opening == '{' {
			key, _ := f.tokens.Token()
			name = fmt.Sprint(key)
		}
		f.value(name)
	}
	_, _ = f.tokens.Token()
}

func (f *flattener) add(name, value string) {
	// A long name over a long array would otherwise multiply the body's size.
	if name == "" || f.size > maxRequestQuery {
		return
	}
	if f.seen[name]++; f.seen[name] > 1 {
		name = fmt.Sprintf("%s.%d_", name, f.seen[name])
	}
	f.parameters = append(f.parameters, parameter(name, value))
	f.size += len(name) + len(value)
}

// pythonText spells a value as Python does, since the key must be pywb's.
func pythonText(token json.Token) string {
	switch token {
	case nil:
		return "None"
	case true:
		return "True"
	case false:
		return "False"
	}
	number, isNumber := token.(json.Number)
	if !isNumber || !strings.ContainsAny(number.String(), ".eE") {
		return fmt.Sprint(token)
	}
	value, _ := number.Float64()
	switch size := math.Abs(value); {
	case size >= 1e16 || size != 0 && size < 1e-4:
		return strconv.FormatFloat(value, 'e', -1, 64)
	case value == math.Trunc(value):
		return strconv.FormatFloat(value, 'f', 1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
