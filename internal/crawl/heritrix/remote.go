package heritrix

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"time"
)

// The states of a job that matter here. One that is not built has none.
const (
	stateBuilt    = "NASCENT"
	statePaused   = "PAUSED"
	stateFinished = "FINISHED"
)

// remote is a job on an engine.
type remote struct {
	*Engine
	name string
}

type status struct {
	State  string   `xml:"crawlControllerState"`
	Exit   string   `xml:"crawlExitStatus"`
	Queued int64    `xml:"uriTotalsReport>queuedUriCount"`
	Log    []string `xml:"jobLogTail>value"`
}

func (r remote) path() string { return "/job/" + r.name }

func (r remote) status(ctx context.Context) (s status, err error) {
	err = r.read(ctx, r.path(), &s)
	return s, err
}

func (r remote) do(ctx context.Context, action string, more ...string) error {
	return r.act(ctx, r.path(), action, more...)
}

// await asks until the job is in one of the states.
func (r remote) await(ctx context.Context, states ...string) (status, error) {
	ctx, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	for {
		s, err := r.status(ctx)
		if err != nil || slices.Contains(states, s.State) {
			return s, err
		}
		time.Sleep(50 * time.Millisecond) // The engine's pace is the real clock's.
	}
}

// build takes a place on the engine.
func (r remote) build(ctx context.Context, files map[string]string) error {
	for name, content := range files {
		if _, err := r.ask(ctx, http.MethodPut, r.file(name), content); err != nil {
			return err
		}
	}
	if err := r.do(ctx, "build"); err != nil {
		return err
	}
	s, err := r.status(ctx)
	if err == nil && s.State != stateBuilt {
		return s.failure("build")
	}
	return err
}

// launch goes on from the latest checkpoint, if there is one.
func (r remote) launch(ctx context.Context) error {
	if err := r.do(ctx, "launch", "checkpoint", "latest"); err != nil {
		return err
	}
	s, err := r.status(ctx)
	if err == nil && (s.State == "" || s.State == stateBuilt) {
		return s.failure("launch")
	}
	if s, err = r.await(ctx, statePaused, stateFinished, "RUNNING", ""); s.State == statePaused {
		return r.do(ctx, "unpause")
	}
	return err
}

// failure tells the cause from the job's log, whose last line comes first.
func (s status) failure(action string) error {
	cause := "its job.log may say why"
	if i := slices.IndexFunc(s.Log, func(line string) bool {
		return strings.Contains(line, " SEVERE ") && !strings.Contains(line, "Can't launch problem")
	}); i >= 0 {
		_, cause, _ = strings.Cut(s.Log[i], " SEVERE ")
	}
	return fmt.Errorf("the engine could not %s the job: %.600s", action, cause)
}

// halt ends the job, which closes its files, and frees its place. Its folder stays.
func (r remote) halt(ctx context.Context) error {
	s, err := r.status(ctx)
	if err != nil || s.State == "" {
		return err
	}
	if s.State != stateBuilt {
		if err := r.terminate(ctx, s); err != nil {
			return err
		}
	}
	if err := r.do(ctx, "teardown"); err != nil {
		return err
	}
	_, err = r.await(ctx, "")
	return err
}

func (r remote) terminate(ctx context.Context, s status) (err error) {
	if s.State != stateFinished {
		if err = r.do(ctx, "terminate"); err == nil {
			_, err = r.await(ctx, stateFinished, "")
		}
	}
	return err
}

func (r remote) file(name string) string { return r.path() + "/jobdir/" + name }

// list gives the names in a folder of the job, which may be missing.
func (r remote) list(ctx context.Context, folder string) (names []string, _ error) {
	answer, err := r.ask(ctx, http.MethodGet, r.file(folder), "", "Accept", "text/uri-list")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for line := range strings.Lines(string(answer)) {
		if line = strings.Trim(line, "/\r\n"); line != "" && line[0] != '#' {
			names = append(names, line[strings.LastIndexByte(line, '/')+1:])
		}
	}
	slices.Sort(names)
	return names, err
}

// copy writes a file from an offset on, and insists on its stated length.
func (r remote) copy(ctx context.Context, w io.Writer, name string, from int64) error {
	// A range that starts at the end is refused, so this one starts a byte before.
	header, skip := []string{"Accept", "*/*"}, from
	if from > 0 {
		header = append(header, "Range", fmt.Sprintf("bytes=%d-", from-1))
	}
	reply, err := r.send(ctx, http.MethodGet, r.file(name), "", header...)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode == http.StatusPartialContent {
		skip = 1
	}
	if _, err = io.CopyN(io.Discard, reply.Body, skip); err == nil {
		_, err = io.Copy(w, reply.Body)
	}
	if _, isOurs := errors.AsType[*fs.PathError](err); err != nil && !isOurs {
		return awayError{fmt.Errorf("read %s from %s: %w", name, r.Name, err)}
	}
	return err
}
