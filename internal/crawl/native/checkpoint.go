package native

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/gzip"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

// checkpointVersion is a checkpoint's first byte. Gzipped JSON follows it: a
// savedSeed for each seed of the job.
const checkpointVersion = 1

var errOtherJob = errors.New("it belongs to other seeds")

// savedSeed has no frontier once the seed is finished.
type savedSeed struct {
	progress
	// Closed holds the fingerprints of the addresses that are dealt with.
	Closed     []byte      `json:"closed,omitempty"`
	Open       []savedTask `json:"open,omitempty"`
	Ahead      []savedTask `json:"ahead,omitempty"`
	Overflowed bool        `json:"overflowed,omitempty"`
}

// savedTask has its address as text, so that one which no longer parses costs
// that address and not the job.
type savedTask struct {
	Address string `json:"url"`
	task
}

func saveSeeds(seeds []*seed) ([]byte, error) {
	saved := make([]savedSeed, len(seeds))
	for i, s := range seeds {
		saved[i] = s.save()
	}
	checkpoint := bytes.NewBuffer([]byte{checkpointVersion})
	zip := gzip.NewWriter(checkpoint)
	if err := errors.Join(json.NewEncoder(zip).Encode(saved), zip.Close()); err != nil {
		return nil, fmt.Errorf("write the checkpoint: %w", err)
	}
	return checkpoint.Bytes(), nil
}

func (s *seed) save() savedSeed {
	saved := savedSeed{progress: s.progress}
	if s.isFinished() {
		return saved
	}
	f := s.frontier
	saved.Open, saved.Ahead, saved.Overflowed = saveTasks(f.open), saveTasks(f.ahead), f.overflowed
	for key := range f.seen {
		if f.open[key] == nil {
			saved.Closed = binary.BigEndian.AppendUint64(saved.Closed, uint64(key))
		}
	}
	return saved
}

func saveTasks(tasks map[fingerprint]*task) []savedTask {
	saved := make([]savedTask, 0, len(tasks))
	for _, t := range inOrder(tasks) {
		saved = append(saved, savedTask{Address: t.URL.String(), task: *t})
	}
	return saved
}

// loadSeeds starts the job's seeds, or takes them up from its checkpoint.
func loadSeeds(job crawl.Job) ([]*seed, error) {
	saved, err := readCheckpoint(job)
	if err != nil {
		return nil, fmt.Errorf("read the checkpoint: %w", err)
	}
	seeds := make([]*seed, len(job.Seeds))
	for i, scope := range job.Seeds {
		seeds[i] = newSeed(scope, job.Settings)
		if saved == nil {
			seeds[i].open(&task{URL: scope.URL, Role: roleSeed})
		} else {
			seeds[i].restore(saved[i])
		}
	}
	return seeds, nil
}

func readCheckpoint(job crawl.Job) (saved []savedSeed, err error) {
	if len(job.Checkpoint) == 0 {
		return nil, nil
	}
	if version := job.Checkpoint[0]; version != checkpointVersion {
		return nil, fmt.Errorf("its format %d is unknown to this version", version)
	}
	zip, err := gzip.NewReader(bytes.NewReader(job.Checkpoint[1:]))
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(zip)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &saved); err != nil {
		return nil, err
	}
	if !slices.EqualFunc(saved, job.Seeds, func(s savedSeed, scope weburl.Scope) bool {
		return s.Result.Seed == scope.URL
	}) {
		return nil, errOtherJob
	}
	return saved, nil
}

func (s *seed) restore(saved savedSeed) {
	s.progress = saved.progress
	if s.isFinished() {
		return
	}
	s.frontier.overflowed = saved.Overflowed
	for rest := saved.Closed; len(rest) >= 8; rest = rest[8:] {
		s.frontier.seen[fingerprint(binary.BigEndian.Uint64(rest))] = struct{}{}
	}
	s.restoreTasks(saved.Open, s.open)
	s.restoreTasks(saved.Ahead, s.frontier.postpone)
	s.advance()
}

func (s *seed) restoreTasks(saved []savedTask, add func(*task)) {
	for _, t := range saved {
		var err error
		if t.URL, err = weburl.Parse(t.Address); err != nil {
			s.fail(t.Address, crawl.CauseUnreachable, 0)
			continue
		}
		add(&t.task)
	}
}
