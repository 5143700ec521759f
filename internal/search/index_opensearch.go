package search

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/extract"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/search/words"
)

// openSearch is an index of an OpenSearch server, which is given the words ready made.
type openSearch struct {
	address *url.URL
	client  *http.Client
}

const openSearchMapping = `{
	"settings": {"index.max_result_window": 20000},
	"mappings": {"dynamic": "strict", "properties": {
		"title": {"type": "text", "index": false}, "body": {"type": "text", "index": false},
		"title_words": {"type": "text", "analyzer": "whitespace"},
		"body_words": {"type": "text", "analyzer": "whitespace"},
		"tags": {"type": "keyword"}}}}`

type object = map[string]any

func newOpenSearch(address string) (Index, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return nil, errors.New("the search address is not like http://user:password@host:9200/index")
	}
	u.Path = "/" + cmp.Or(strings.Trim(u.Path, "/"), "waadmin")
	return openSearch{u, &http.Client{Transport: &http.Transport{}, Timeout: 5 * time.Minute}}, nil
}

func (x openSearch) String() string {
	return x.address.Scheme + "://" + x.address.Host + x.address.Path
}

func (x openSearch) call(ctx context.Context, method, path, body string, reply any) (err error) {
	defer fault.Wrap(&err, "OpenSearch at %s", x)
	request, err := http.NewRequestWithContext(ctx, method, x.String()+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	if user := x.address.User; user != nil {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	response, err := x.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		said, _ := io.ReadAll(io.LimitReader(response.Body, 500))
		return fmt.Errorf("%s: %s", response.Status, said)
	}
	return json.NewDecoder(response.Body).Decode(reply)
}

// Clear deletes no index that something else has made.
func (x openSearch) Clear(ctx context.Context, _ pgx.Tx) error {
	var found map[string]struct{ Mappings struct{ Properties object } }
	err := x.call(ctx, http.MethodGet, "/_mapping?ignore_unavailable=true", "", &found)
	if err != nil {
		return err
	}
	for name, index := range found {
		if index.Mappings.Properties["body_words"] == nil {
			return fmt.Errorf("the OpenSearch index %s is not waadmin's; name another", name)
		}
	}
	if err := x.call(ctx, http.MethodDelete, "?ignore_unavailable=true", "", new(any)); err != nil {
		return err
	}
	return x.call(ctx, http.MethodPut, "", openSearchMapping, new(any))
}

func (x openSearch) Put(ctx context.Context, _ pgx.Tx, documents []Document) error {
	return x.bulk(ctx, "index", documents, func(d Document) object {
		return object{
			"title": d.Title, "title_words": strings.Join(words.Fold(d.Title), " "),
			"body": d.Body, "body_words": strings.Join(words.Fold(d.Body), " "), "tags": d.Tags,
		}
	})
}

func (x openSearch) Tag(ctx context.Context, _ pgx.Tx, documents []Document) error {
	return x.bulk(ctx, "update", documents, func(d Document) object {
		return object{"doc": object{"tags": d.Tags}}
	})
}

func (x openSearch) bulk(
	ctx context.Context, action string, documents []Document, source func(Document) object,
) error {
	if len(documents) == 0 {
		return nil
	}
	var lines strings.Builder
	encoder := json.NewEncoder(&lines)
	for _, d := range documents {
		head := object{action: object{"_id": strconv.FormatInt(d.ID, 10)}}
		if err := errors.Join(encoder.Encode(head), encoder.Encode(source(d))); err != nil {
			return err
		}
	}
	var reply struct {
		Items []map[string]struct{ Error json.RawMessage }
	}
	// A missing index would be made anew by the first document, without its mapping.
	err := postgres.InTurn(
		func() error { return x.call(ctx, http.MethodGet, "/_alias", "", new(any)) },
		func() error {
			return x.call(
				ctx, http.MethodPost, "/_bulk?refresh=true&filter_path=items.*.error", lines.String(),
				&reply,
			)
		},
	)
	if err == nil && len(reply.Items) > 0 {
		return fmt.Errorf("OpenSearch at %s refused a text: %.500s", x, reply.Items[0][action].Error)
	}
	return err
}

func (x openSearch) Find(
	ctx context.Context, q words.Query, tags [][]string, limit int,
) ([]int64, error) {
	match := func(p words.Phrase) object {
		return object{"multi_match": object{
			"query": strings.Join(p, " "), "type": "phrase", "fields": []string{
				"title_words^5", "body_words",
			},
		}}
	}
	tagged := func(set []string) object { return object{"terms": object{"tags": set}} }
	clauses := object{
		"must": postgres.Map(q.With, match), "must_not": postgres.Map(q.Without, match),
		"filter": postgres.Map(tags, tagged),
	}
	request := object{"size": limit, "_source": false, "query": object{"bool": clauses}}
	found, err := x.search(ctx, request)
	return postgres.Map(found, func(h openSearchHit) int64 { return h.ID }), err
}

func (x openSearch) Texts(ctx context.Context, ids []int64) (map[int64]extract.Text, error) {
	found, err := x.search(ctx, object{
		"size": len(ids), "_source": []string{"title", "body"}, "query": object{
			"ids": object{"values": ids},
		},
	})
	texts := map[int64]extract.Text{}
	for _, hit := range found {
		texts[hit.ID] = hit.Source
	}
	return texts, err
}

type openSearchHit struct {
	ID     int64        `json:"_id,string"`
	Source extract.Text `json:"_source"`
}

func (x openSearch) search(ctx context.Context, request object) ([]openSearchHit, error) {
	request["track_total_hits"] = false
	body, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	var reply struct {
		Hits struct{ Hits []openSearchHit }
	}
	err = x.call(
		ctx, http.MethodPost, "/_search?allow_partial_search_results=false", string(body), &reply,
	)
	return reply.Hits.Hits, err
}
