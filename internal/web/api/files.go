package api

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/ingest"
	"github.com/waadmin/waadmin/internal/postgres"
)

// File is an archive file.
type File struct {
	ID       int64     `json:"id"`
	Name     string    `json:"name"`
	Size     int64     `json:"size"`
	SHA256   string    `json:"sha256"`
	AddedAt  time.Time `json:"added_at"`
	Captures int64     `json:"captures"`
	Problems int64     `json:"problems" doc:"How many places could not be read."`
	InPlace  bool      `json:"in_place"`
	Copied   bool      `json:"copied" doc:"The second store has it too."`
}

func fileOf(f archive.File) File {
	return File{
		f.ID, f.Name, f.Size, f.SHA256, f.AddedAt, f.Captures, f.Problems, f.Path != "", f.Copied,
	}
}

type fileQuery struct {
	Search
	Paged
	Damaged bool `query:"damaged"`
	InPlace bool `query:"in_place"`
}

// Storage is what the archive holds.
type Storage struct {
	Files    int64 `json:"files"`
	Bytes    int64 `json:"bytes"`
	Captures int64 `json:"captures"`
}

// Ingest is a file that was offered to the archive.
type Ingest struct {
	ID     int64     `json:"id"`
	Source string    `json:"source"`
	At     time.Time `json:"at"`
	State  string    `json:"state" enum:"stored,taken,duplicate,refused"`
	File   int64     `json:"file,omitempty"`
	Cause  string    `json:"cause,omitempty"`
}

func ingestOf(in ingest.Ingest) Ingest {
	return Ingest{in.ID, in.Source, in.At, string(in.State), in.File.ID, string(in.Cause)}
}

func (a *api) fileOperations() {
	ask(a, on("GET /archive", accounts.View, "Count what the archive holds"), func(
		ctx context.Context, _ accounts.User, _ *none,
	) (Storage, error) {
		totals, err := a.Archive.Totals(ctx)
		return Storage(totals), err
	})
	k := kind[archive.File, File]{
		api: a, path: "/files", name: "what is known of a file", find: a.Archive.File,
		show: plainly(fileOf),
	}
	list(k, on("GET /files", accounts.View, "List archive files"), func(
		ctx context.Context, _ accounts.User, in *fileQuery,
	) (postgres.Page[archive.File], error) {
		filter := archive.FileFilter{Query: in.Query, Damaged: in.Damaged, InPlace: in.InPlace}
		return a.Archive.ListFiles(ctx, filter, in.after())
	})
	k.readable(accounts.View)
	ask(a, on("GET /ingests", accounts.Harvest, "List the files that were offered"), func(
		ctx context.Context, _ accounts.User, in *Paged,
	) (Page[Ingest], error) {
		page, err := a.Ingests.List(ctx, "", in.after())
		return pageOf(page, ingestOf), err
	})
	ask(a, on("POST /ingests", accounts.Harvest, "Hand in an ARC, WARC or WACZ file").
		takingFile().answering(http.StatusAccepted), a.receive)
	a.chore(on("POST /archive/reindex", accounts.Keep, "Build the capture index again"),
		a.Archive.OrderReindex)
	a.fixityOperations()
}

func (a *api) receive(ctx context.Context, by accounts.User, in *Named) (Ingest, error) {
	file, err := in.incoming(ctx, ingest.MaxUploadBytes)
	if err := cmp.Or(err, a.Ingests.CheckRoom(exchangeOf(ctx).Request().ContentLength)); err != nil {
		return Ingest{}, err
	}
	exchangeOf(ctx).AwaitArchiveFile()
	taken, err := a.Ingests.Receive(ctx, by, file.Name, file.Content)
	return ingestOf(taken), err
}
