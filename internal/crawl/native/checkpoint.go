package native

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/gzip"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/weburl"
)

// checkpointVersion is a checkpoint's first byte, and covers the journal's
// format too. Gzipped JSON follows it.
const checkpointVersion = 2

var errOtherJob = errors.New("it belongs to other seeds")

type checkpoint struct {
	Seeds []savedSeed `json:"seeds"`
	// Entries is the length of the journal that goes with the checkpoint.
	Entries int64 `json:"entries"`
}

type savedSeed struct {
	progress
	Watch []byte `json:"watch,omitempty"`
}

func writeCheckpoint(f *frontier) (_ []byte, err error) {
	defer fault.Wrap(&err, "write the checkpoint")
	saved := checkpoint{Seeds: make([]savedSeed, len(f.seeds)), Entries: f.journal.entries}
	for i, s := range f.seeds {
		if saved.Seeds[i].progress = s.progress; s.isFinished() {
			continue
		}
		if saved.Seeds[i].Watch, err = s.watch.MarshalBinary(); err != nil {
			return nil, err
		}
	}
	out := bytes.NewBuffer([]byte{checkpointVersion})
	zip := gzip.NewWriter(out)
	err = errors.Join(json.NewEncoder(zip).Encode(saved), zip.Close())
	return out.Bytes(), err
}

func readCheckpoint(job crawl.Job) (saved checkpoint, err error) {
	defer fault.Wrap(&err, "read the checkpoint")
	if version := job.Checkpoint[0]; version != checkpointVersion {
		return saved, fmt.Errorf("its format %d is unknown to this version", version)
	}
	zip, err := gzip.NewReader(bytes.NewReader(job.Checkpoint[1:]))
	if err != nil {
		return saved, err
	}
	text, err := io.ReadAll(zip)
	if err != nil {
		return saved, err
	}
	if err := json.Unmarshal(text, &saved); err != nil {
		return saved, err
	}
	if !slices.EqualFunc(saved.Seeds, job.Seeds, func(s savedSeed, scope weburl.Scope) bool {
		return s.Result.Seed == scope.URL
	}) {
		return saved, errOtherJob
	}
	return saved, nil
}
