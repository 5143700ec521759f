package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
	"github.com/waadmin/waadmin/internal/web/api"
	"github.com/waadmin/waadmin/views/ui"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// caller is a program with a token.
type caller struct {
	*apptest.Client
	t  *testing.T
	at ui.Sites
}

type fields = map[string]any

type answer struct {
	apptest.Reply
	t *testing.T
}

func start(t *testing.T) (*apptest.Env, func(...accounts.Role) caller) {
	e := apptest.New(t)
	at := e.StartSites(app.Exposure{})
	return e, func(roles ...accounts.Role) caller {
		c := caller{apptest.NewClient(t), t, at}
		if len(roles) > 0 {
			c.Header.Set("Authorization", "Bearer "+e.Token(e.User(roles...)))
		}
		return c
	}
}

// try sends a text as it is, and anything else as JSON.
func (c caller) try(method, path string, body any, ifMatch ...string) answer {
	c.t.Helper()
	text, isText := body.(string)
	if !isText && body != nil {
		encoded, err := json.Marshal(body)
		require.NoError(c.t, err)
		text = string(encoded)
	}
	if !strings.HasPrefix(path, "/wasapi/") && !strings.HasPrefix(path, api.Prefix) {
		path = api.Prefix + path
	}
	c.Header["If-Match"] = ifMatch
	return answer{c.Send(method, c.at.Staff+path, "application/json", strings.NewReader(text)), c.t}
}

func (c caller) must(method, path string, body any, ifMatch ...string) answer {
	c.t.Helper()
	a := c.try(method, path, body, ifMatch...)
	require.Less(c.t, a.Status, 300, "%s %s: %s", method, path, a.Body)
	return a
}

func (c caller) get(path string) answer { c.t.Helper(); return c.must("GET", path, nil) }

func (c caller) post(path string, body any) answer {
	c.t.Helper()
	return c.must("POST", path, body)
}

// add gives the new object's address.
func (c caller) add(path string, body any) string {
	c.t.Helper()
	a := c.post(path, body)
	require.Equal(c.t, http.StatusCreated, a.Status)
	return a.Header.Get("Location")
}

// at is the value under a path such as "items.0.url", or nil.
func (a answer) at(path string) (value any) {
	a.t.Helper()
	require.NoError(a.t, json.Unmarshal([]byte(a.Body), &value), a.Body)
	for step := range strings.SplitSeq(path, ".") {
		list, _ := value.([]any)
		object, _ := value.(fields)
		if i, err := strconv.Atoi(step); err == nil && i < len(list) {
			value = list[i]
		} else {
			value = object[step]
		}
	}
	return value
}

func (a answer) text(path string) string { a.t.Helper(); return fmt.Sprint(a.at(path)) }

// each is a field of every item of a list.
func (a answer) each(list, field string) (values []string) {
	a.t.Helper()
	items, _ := a.at(list).([]any)
	for _, item := range items {
		values = append(values, fmt.Sprint(item.(fields)[field]))
	}
	return values
}

// document is the part of OpenAPI that the tests read.
type document struct {
	Paths map[string]map[string]struct {
		Roles      []string `json:"x-roles"`
		Parameters []struct{ Name, In string }
	}
	Components struct {
		Schemas map[string]struct {
			Properties map[string]struct{ Type, Ref any }
			Required   []string
		}
	}
}

func (c caller) document() (doc document) {
	require.NoError(c.t, json.Unmarshal([]byte(c.get("/openapi.json").Body), &doc))
	return doc
}
