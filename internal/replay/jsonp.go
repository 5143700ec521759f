package replay

import (
	"bufio"
	"bytes"
	"io"
	"regexp"
	"strings"
)

var callbackName = regexp.MustCompile(
	`(?i)[?&](?:callback|jsonp|jsoncallback)=([\w$.]{1,100})(?:&|$)`,
)

// renameCallback has a JSONP reply call the function that was asked for, since
// libraries make up a new name for each request.
func (re *reply) renameCallback(page Page) {
	had := callbackName.FindStringSubmatch(page.Capture.URL.RequestURI())
	wants := callbackName.FindStringSubmatch(page.Asked.RequestURI())
	if had == nil || wants == nil || had[1] == wants[1] {
		return
	}
	const searched = 512
	start, _ := re.body.Peek(searched)
	start = start[:bytes.IndexByte(start, '(')+1]
	renamed := strings.ReplaceAll(string(start), had[1], wants[1])
	_, _ = re.body.Discard(len(start))
	re.body = bufio.NewReader(io.MultiReader(strings.NewReader(renamed), re.body))
}
