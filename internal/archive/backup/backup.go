// Package backup copies an archive into a folder, and back.
//
//	backup.lock            held by one writer, or by any number of readers
//	files/                 the archive files, which all backups in the folder share
//	000007-2026-06-15/     one backup; it gets this name only when it is whole
//	  manifest.json        what made it, and the checksums of the other three
//	  database.dump        in pg_dump's custom format
//	  files.jsonl          the files that this database knows, by name
//	  secrets.key          if the archive has one
//
// It migrates nothing, so that a new release can back up what an older one left. Its few
// queries are therefore written out, and must hold for every schema from oldestSchema on.
package backup

import (
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/secret"
)

const oldestSchema = 17

// Archive says where the parts of an archive are, or are to be.
type Archive struct {
	Database postgres.Config
	// Store and SecondStore are folders or s3:// addresses. The second may be empty.
	Store, SecondStore string
	Key                secret.KeyFile
}

// Step is a part of the work.
type Step string

// The steps, in the words that progress shows.
const (
	Dumping  Step = "dumping the database"
	Copying  Step = "copying files"
	Checking Step = "checking the backup"
	Loading  Step = "loading the database"
	Indexing Step = "making the database's indexes"
)

// Watcher hears how the work goes.
type Watcher struct {
	Clock clockwork.Clock
	// Progress counts bytes. The total is 0 where it is not known.
	Progress func(step Step, done, total int64)
	// Warn names a problem with one file, or something that the operator must know.
	Warn func(format string, args ...any)
}

// Amount is a number of files, and their bytes.
type Amount struct {
	Files int64 `json:"files"`
	Bytes int64 `json:"bytes"`
}

func (a *Amount) add(size int64) { a.Files, a.Bytes = a.Files+1, a.Bytes+size }

// Report says what a backup holds, and what was done with it.
type Report struct {
	Folder  string    `json:"folder"`
	TakenAt time.Time `json:"taken_at"`
	// Known are the files that its database knows. LeftOut are those of them that it lacks.
	Known   Amount `json:"known"`
	Copied  Amount `json:"copied"`
	LeftOut Amount `json:"left_out"`
}
