package api

import (
	"context"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/exports"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/web"
)

const wasapiPrefix = "/wasapi/v1"

// Webdata is a page of files, in the form that Archive-It gave WASAPI and its clients read.
type Webdata struct {
	Count         int64         `json:"count"`
	Next          *string       `json:"next"`
	Previous      *string       `json:"previous" doc:"Always null: pages lead forward only."`
	IncludesExtra bool          `json:"includes-extra"`
	RequestURL    string        `json:"request-url"`
	Files         []WebdataFile `json:"files"`
}

// WebdataFile is an archive file.
type WebdataFile struct {
	Filename   string            `json:"filename"`
	Filetype   string            `json:"filetype" enum:"warc,arc,wacz"`
	Checksums  map[string]string `json:"checksums"`
	Size       int64             `json:"size"`
	Collection *int64            `json:"collection" doc:"The harvest that made it."`
	Crawl      *int64            `json:"crawl" doc:"The run that made it."`
	CrawlStart *time.Time        `json:"crawl-start"`
	CrawlTime  time.Time         `json:"crawl-time" doc:"The same as store-time."`
	StoreTime  time.Time         `json:"store-time"`
	Locations  []string          `json:"locations"`
}

type webdataQuery struct {
	Paged
	Page        int32   `query:"page" default:"1" minimum:"1" maximum:"100000"`
	PageSize    int32   `query:"page_size" default:"100" minimum:"1" maximum:"2000"`
	Filename    string  `query:"filename" doc:"A whole name, in which * stands for any text and ? for a character."`
	Filetype    string  `query:"filetype" enum:"warc,arc,wacz"`
	Collection  []int64 `query:"collection,explode" doc:"Harvests."`
	Crawl       int64   `query:"crawl" doc:"A run."`
	TimeAfter   string  `query:"crawl-time-after" doc:"A time, a day, a month or a year, from whose start on."`
	TimeBefore  string  `query:"crawl-time-before"`
	StartAfter  string  `query:"crawl-start-after"`
	StartBefore string  `query:"crawl-start-before"`
}

func (in webdataQuery) read() (exports.FileFilter, error) {
	problems := fault.Invalid{}
	return exports.FileFilter{
		Name: in.Filename, Type: in.Filetype, HarvestIDs: in.Collection, RunID: in.Crawl,
		StoredFrom:    moment(problems, "crawl-time-after", in.TimeAfter),
		StoredBefore:  moment(problems, "crawl-time-before", in.TimeBefore),
		StartedFrom:   moment(problems, "crawl-start-after", in.StartAfter),
		StartedBefore: moment(problems, "crawl-start-before", in.StartBefore),
		After:         in.after(), Skip: (in.Page - 1) * in.PageSize, Most: in.PageSize,
	}, problems.Err()
}

// moment reads the forms that WASAPI allows. One without a zone is in UTC.
func moment(problems fault.Invalid, name, text string) *time.Time {
	if text == "" {
		return nil
	}
	for _, layout := range []string{
		time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", time.DateOnly, "2006-01",
		"2006",
	} {
		if at, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
			return &at
		}
	}
	problems.Add(name, "date")
	return nil
}

type fileName struct {
	Name string `path:"name"`
}

func (a *api) wasapiOperations() {
	ask(a, on("GET "+wasapiPrefix+"/webdata", accounts.Harvest, "List archive files, oldest first"),
		a.webdata)
	send(a, on("GET "+wasapiPrefix+"/download/{name}", accounts.Harvest, "Fetch an archive file"),
		binaryType, func(c web.Context, in *fileName) error {
			file, err := a.Exports.OpenFile(c.Ctx(), c.User(), in.Name)
			if err != nil {
				return err
			}
			defer file.Close()
			return c.SendSeekable(in.Name, file)
		})
}

func (a *api) webdata(ctx context.Context, by accounts.User, in *webdataQuery) (Webdata, error) {
	filter, err := in.read()
	if err != nil {
		return Webdata{}, err
	}
	page, err := a.Exports.Files(ctx, by, filter)
	asked := exchangeOf(ctx).Request().URL
	out := Webdata{
		Count: page.Total, RequestURL: a.Sites.Staff + asked.RequestURI(),
		Files: postgres.Map(page.Items, a.webdataFile),
	}
	if page.Next != 0 {
		query := asked.Query()
		query.Del("page")
		query.Set("after", strconv.FormatInt(page.Next, 10))
		out.Next = new(a.Sites.Staff + asked.Path + "?" + query.Encode())
	}
	return out, err
}

func (a *api) webdataFile(f exports.File) WebdataFile {
	return WebdataFile{
		Filename: f.Name, Filetype: f.Type, Checksums: map[string]string{"sha256": f.SHA256},
		Size: f.Size, Collection: f.HarvestID, Crawl: f.RunID, CrawlStart: f.StartedAt,
		CrawlTime: f.AddedAt, StoreTime: f.AddedAt,
		Locations: []string{a.Sites.Staff + wasapiPrefix + "/download/" + url.PathEscape(f.Name)},
	}
}
