package browsertrix

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/outside"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/weburl"
)

// View implements crawl.Viewer, by a crawl of the one page. It gives only the text.
func (b *Backend) View(ctx context.Context, u weburl.URL, job crawl.Job) (crawl.Sight, error) {
	job.Seeds, job.Settings.Engine = []weburl.Scope{{Kind: weburl.Page, URL: u}}, crawl.Browsertrix
	job.Settings.MaxHops, job.Settings.Robots = 0, crawl.Ignore
	var seen textSink
	if err := b.Run(ctx, job, &seen); err != nil {
		return crawl.Sight{}, err
	}
	if seen.result.Documents == 0 {
		return crawl.Sight{}, fmt.Errorf("the page could not be loaded: %s", seen.result.Detail)
	}
	return crawl.Sight{Text: seen.text}, nil
}

// textSink reads the pages' texts, and lets the files go.
type textSink struct {
	text   string
	result crawl.Result
}

func (*textSink) Report(context.Context, []crawl.Result) {}

func (s *textSink) Keep(_ context.Context, batch crawl.Batch) error {
	s.result = batch.Results[0]
	for _, path := range batch.Files {
		if _, err := outside.ReadWhole(path, 0, s.read); err != nil {
			return err
		}
	}
	return nil
}

func (s *textSink) read(r *warc.Record) func() {
	if strings.HasPrefix(r.Target(), warc.TextPrefix) {
		text, _ := io.ReadAll(io.LimitReader(r.Block, 4<<20)) // A part may be enough.
		s.text += string(text) + "\n"
	}
	return nil
}
