package cdxj

import (
	"bytes"
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	maxRequestBody     = 1 << 20 // Bytes of a body that are read.
	unknownRequestBody = 8 << 10 // The same, where the request states no length.
	maxRequestQuery    = 4096    // Characters that go into the key.
)

// readRequest turns the body of a POST or a PUT into a query.
func (e *Entry) readRequest(record *warc.Record) error {
	message, err := record.ReadMessage()
	if err != nil || message.Method != http.MethodPost && message.Method != http.MethodPut {
		return err
	}
	size, err := strconv.ParseInt(message.Header.Get("Content-Length"), 10, 64)
	if err != nil {
		size = unknownRequestBody
	}
	payload, _ := record.Payload(message)
	return e.readBody(
		message.Method, message.Header.Get("Content-Type"), io.LimitReader(payload, size),
	)
}

func (e *Entry) readBody(method, contentType string, payload io.Reader) error {
	body, err := io.ReadAll(io.LimitReader(payload, maxRequestBody))
	query := []rune(bodyQuery(contentType, body))
	e.Method, e.RequestBody = method, string(query[:min(len(query), maxRequestQuery)])
	return err
}

// RequestKey is the key under which the answer to a POST or a PUT is indexed.
func RequestKey(u weburl.URL, method, contentType string, body io.Reader) (string, error) {
	request := Entry{URL: u.String()}
	err := request.readBody(method, contentType, body)
	return requestKey(request), err
}

func requestKey(request Entry) string {
	mark := "?"
	if strings.Contains(request.URL, "?") {
		mark = "&"
	}
	target := asUTF8(request.URL) + mark + weburl.MethodParameter + request.Method
	if request.RequestBody != "" {
		target += "&" + request.RequestBody
	}
	return weburl.TargetKey(target)
}

func bodyQuery(contentType string, body []byte) string {
	switch is := func(prefix string) bool { return strings.HasPrefix(contentType, prefix) }; {
	case is("application/x-www-form-urlencoded") && utf8.Valid(body):
		return unescapeForm(string(body))
	case is("multipart/"):
		if query, err := multipartQuery(contentType, body); err == nil {
			return query
		}
	case is("application/json"):
		query, _ := jsonQuery(body)
		return query
	case is("text/plain"):
		if query, ok := jsonQuery(body); ok {
			return query
		}
	}
	return "__wb_post_data=" + base64.StdEncoding.EncodeToString(body)
}

var formEscapes = regexp.MustCompile(`(%[0-9a-fA-F]{2}|\+)+`)

// unescapeForm leaves a stray "%" as it is, where net/url gives up.
func unescapeForm(form string) string {
	return formEscapes.ReplaceAllStringFunc(form, func(escapes string) string {
		text, _ := url.QueryUnescape(escapes)
		return text
	})
}

func multipartQuery(contentType string, body []byte) (string, error) {
	_, parameters, err := mime.ParseMediaType(contentType)
	if err != nil {
		return "", err
	}
	parts := multipart.NewReader(bytes.NewReader(body), parameters["boundary"])
	var query []string
	for {
		part, err := parts.NextRawPart()
		if errors.Is(err, io.EOF) {
			return strings.Join(query, "&"), nil
		}
		if err != nil {
			return "", err
		}
		value, err := io.ReadAll(io.LimitReader(part, maxRequestQuery))
		if err != nil {
			return "", err
		}
		query = append(query, parameter(part.FormName(), string(value)))
		if len(value) == maxRequestQuery {
			return strings.Join(query, "&"), nil
		}
	}
}

func parameter(name, value string) string {
	return url.QueryEscape(name) + "=" + url.QueryEscape(value)
}
