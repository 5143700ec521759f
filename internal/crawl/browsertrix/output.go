package browsertrix

import (
	"cmp"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	yaml "go.yaml.in/yaml/v3"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/outside"
	"github.com/waadmin/waadmin/internal/crawl/scrub"
	"github.com/waadmin/waadmin/internal/format/links"
	"github.com/waadmin/waadmin/internal/format/warc"
)

// output is the collection that one start of the crawler writes.
type output struct {
	dir string
	// read is how far each WARC file has been read.
	read map[string]int64
	// pages maps the crawler's page IDs to the pages' addresses.
	pages map[string]string
	// secrets are nil without a profile.
	secrets *scrub.Secrets
}

func newOutput(dir string, profiled bool) *output {
	o := &output{
		dir:  filepath.Join(dir, "collections", collection),
		read: map[string]int64{}, pages: map[string]string{},
	}
	if profiled {
		o.secrets = scrub.Of(crawl.State{})
	}
	return o
}

func (o *output) glob(pattern string) (paths []string) {
	names, _ := fs.Glob(os.DirFS(o.dir), pattern) // The patterns are sound.
	for _, name := range names {
		paths = append(paths, filepath.Join(o.dir, name))
	}
	return paths
}

// capture is a record of a reply, or of a page's screenshot.
type capture struct {
	crawl.Line
	location string
	isView   bool
}

// follow visits the records that are new and whole. Its log counts only pages, and no bytes.
func (o *output) follow(visit func(capture)) (err error) {
	for _, path := range o.glob("archive/*.warc.gz") {
		o.read[path], err = outside.ReadWhole(path, o.read[path], func(r *warc.Record) func() {
			if c, counts := o.describe(r); counts {
				return func() { visit(c) }
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (o *output) describe(r *warc.Record) (c capture, counts bool) {
	message, _ := r.ReadMessage() // Damage is met again at the record's end.
	o.secrets.LearnHeader(message.Header.HTTP())
	if strings.HasPrefix(r.Target(), warc.ViewPrefix) {
		return capture{isView: true}, true
	}
	if r.Type() != "response" && r.Type() != "revisit" || message.Status == 0 {
		return c, false
	}
	c.Line = crawl.Line{
		Status: strconv.Itoa(message.Status), URL: r.Target(), Why: outside.WhyEmbed,
		Bytes: r.Unread(), MediaType: links.MediaType(message.Header.Get("Content-Type")),
	}
	c.At, _ = r.Date()
	if r.Type() == "revisit" {
		c.Bytes = r.LeftOut(message)
	}
	// A page's first document is its own, and so is the one that a redirect of it leads to.
	id := r.Header.Get("WARC-Page-ID")
	kind := cmp.Or(r.Header.Get("WARC-Resource-Type"), "document")
	if c.Via = o.pages[id]; c.Via == "" && kind == "document" {
		c.Why, c.location = outside.WhyLink, message.Header.Get("Location")
		if message.Status/100 != 3 {
			o.pages[id] = c.URL
		}
	}
	return c, true
}

// take copies a file up to its last whole record, without any secret.
func (o *output) take(path, to string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	whole := io.LimitReader(file, o.read[path])
	return outside.WriteFile(to, func(w io.Writer) (err error) {
		if o.secrets != nil {
			return o.secrets.Copy(w, whole, new(warc.Encoder), filepath.Dir(to))
		}
		_, err = io.Copy(w, whole)
		return err
	})
}

// savedState gives the last that the crawler has written, or nil.
func (o *output) savedState() (json.RawMessage, error) {
	files := o.glob("crawls/*.yaml")
	if len(files) == 0 {
		return nil, nil
	}
	var saved struct{ State any }
	text, err := os.ReadFile(slices.Max(files))
	// One that was cut short is no state, and the one before it stands.
	if err != nil || yaml.Unmarshal(text, &saved) != nil || saved.State == nil {
		return nil, err
	}
	return json.Marshal(saved.State)
}

// skipped visits the pages that the crawler has left out.
func (o *output) skipped(visit func(address, reason string)) {
	for _, path := range o.glob("reports/skippedPages.jsonl") {
		file, err := os.Open(path)
		if err != nil {
			continue
		}
		for rows := json.NewDecoder(file); ; {
			var row struct{ URL, Reason string }
			if rows.Decode(&row) != nil {
				break
			}
			visit(row.URL, row.Reason)
		}
		_ = file.Close()
	}
}
