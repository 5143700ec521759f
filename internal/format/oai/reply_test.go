package oai_test

import "encoding/xml"

// reply is what a harvester reads in the answer to any verb.
type reply struct {
	XMLName xml.Name `xml:"http://www.openarchives.org/OAI/2.0/ OAI-PMH"`
	Date    string   `xml:"responseDate"`
	Request struct {
		URL        string     `xml:",chardata"`
		Attributes []xml.Attr `xml:",any,attr"`
	} `xml:"request"`
	Errors []struct {
		Code string `xml:"code,attr"`
	} `xml:"error"`
	Body body `xml:",any"`
}

type body struct {
	XMLName  xml.Name
	Name     string `xml:"repositoryName"`
	Earliest string `xml:"earliestDatestamp"`
	Deletion string `xml:"deletedRecord"`
	Sample   string `xml:"description>oai-identifier>sampleIdentifier"`
	Formats  []struct {
		Prefix    string `xml:"metadataPrefix"`
		Schema    string `xml:"schema"`
		Namespace string `xml:"metadataNamespace"`
	} `xml:"metadataFormat"`
	Specs   []string `xml:"set>setSpec"`
	Headers []header `xml:"header"`
	Records []struct {
		Header   header `xml:"header"`
		Metadata *struct {
			Root struct {
				XMLName xml.Name
				Content string `xml:",innerxml"`
			} `xml:",any"`
		} `xml:"metadata"`
	} `xml:"record"`
	Token *token `xml:"resumptionToken"`
}

type header struct {
	Status     string   `xml:"status,attr"`
	Identifier string   `xml:"identifier"`
	Stamp      string   `xml:"datestamp"`
	Sets       []string `xml:"setSpec"`
}

type token struct {
	Text   string `xml:",chardata"`
	Size   int    `xml:"completeListSize,attr"`
	Cursor int    `xml:"cursor,attr"`
}

// code is the first error's, or empty.
func (r reply) code() string {
	if len(r.Errors) == 0 {
		return ""
	}
	return r.Errors[0].Code
}

func (r reply) echo() map[string]string {
	echo := map[string]string{}
	for _, a := range r.Request.Attributes {
		echo[a.Name.Local] = a.Value
	}
	return echo
}
