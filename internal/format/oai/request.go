package oai

import (
	"maps"
	"net/url"
	"slices"
	"strings"
)

// The verbs.
const (
	identify            = "Identify"
	listMetadataFormats = "ListMetadataFormats"
	listSets            = "ListSets"
	getRecord           = "GetRecord"
	listIdentifiers     = "ListIdentifiers"
	listRecords         = "ListRecords"
)

// The arguments.
const (
	argIdentifier = "identifier"
	argPrefix     = "metadataPrefix"
	argFrom       = "from"
	argUntil      = "until"
	argSet        = "set"
	argToken      = "resumptionToken"
)

// request is a verb with arguments that it takes, each given once and of legal syntax.
type request struct {
	verb string
	args url.Values
}

// signature lists a verb's arguments. A token stands in for all the others.
type signature struct{ required, optional []string }

func signatureOf(verb string) (signature, bool) {
	switch verb {
	case identify:
		return signature{}, true
	case listMetadataFormats:
		return signature{optional: []string{argIdentifier}}, true
	case listSets:
		return signature{optional: []string{argToken}}, true
	case getRecord:
		return signature{required: []string{argIdentifier, argPrefix}}, true
	case listIdentifiers, listRecords:
		return signature{[]string{argPrefix}, []string{argFrom, argUntil, argSet, argToken}}, true
	}
	return signature{}, false
}

// parseRequest refuses with badVerb or badArgument. The request is then empty,
// since the replies with those two codes must echo nothing.
func parseRequest(rawQuery string) (request, error) {
	args, err := url.ParseQuery(rawQuery)
	verb := args.Get("verb")
	sig, known := signatureOf(verb)
	if !known || len(args["verb"]) > 1 {
		return request{}, refuse(badVerb, "Name one of the six verbs of OAI-PMH, once.")
	}
	if err != nil {
		return request{}, refuse(badArgument, "The request is not properly URL-encoded.")
	}
	args.Del("verb")
	reasons := slices.Concat(sig.checkNames(args), sig.checkValues(args), checkPeriod(args))
	if len(reasons) > 0 {
		return request{}, refuse(badArgument, reasons...)
	}
	return request{verb, args}, nil
}

func (s signature) names() []string { return slices.Concat(s.required, s.optional) }

func (s signature) checkNames(args url.Values) (reasons []string) {
	names := s.names()
	for name := range args {
		if !slices.Contains(names, name) {
			known := strings.Join(append([]string{"verb"}, names...), ", ")
			reasons = append(reasons, "An argument is unknown. Known here: "+known+".")
			break
		}
	}
	if args.Has(argToken) && slices.Contains(names, argToken) {
		if len(args) > 1 {
			reasons = append(reasons, "Only the verb may come with a resumptionToken.")
		}
		return reasons
	}
	for _, name := range s.required {
		if !args.Has(name) {
			reasons = append(reasons, "The argument "+name+" is missing.")
		}
	}
	return reasons
}

func (s signature) checkValues(args url.Values) (reasons []string) {
	for _, name := range s.names() {
		switch values := args[name]; {
		case len(values) == 0:
		case len(values) > 1:
			reasons = append(reasons, "The argument "+name+" is repeated.")
		case values[0] == "":
			reasons = append(reasons, "The argument "+name+" is empty.")
		case !legal(name, values[0]):
			reasons = append(reasons, "The argument "+name+" has an illegal value.")
		}
	}
	return reasons
}

// echo gives the attributes of the reply's request element.
func (req request) echo() []string {
	if req.verb == "" {
		return nil
	}
	attributes := []string{"verb", req.verb}
	for _, name := range slices.Sorted(maps.Keys(req.args)) {
		attributes = append(attributes, name, req.args.Get(name))
	}
	return attributes
}
