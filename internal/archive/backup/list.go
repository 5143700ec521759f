package backup

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"os"

	"github.com/waadmin/waadmin/internal/system/store"
)

// entry is a file that the database knows.
type entry struct {
	ID     int64  `json:"id"`
	Name   string `json:"name"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
	// Path is where a file that was indexed in place lies. It need not be UTF-8.
	Path []byte `json:"path,omitempty"`
	// LeftOut says that the backup has no copy.
	LeftOut bool `json:"left_out,omitempty"`
}

func (e entry) sum() store.Sum { return store.Sum{Name: e.Name, Size: e.Size, SHA256: e.SHA256} }

func (e entry) inPlace() bool { return len(e.Path) > 0 }

func writeList(path string, fill func(add func(entry) error) error) error {
	return writeFile(path, func(file *os.File) error {
		out := bufio.NewWriter(file)
		encoder := json.NewEncoder(out)
		return cmp.Or(fill(func(e entry) error { return encoder.Encode(e) }), out.Flush())
	})
}

func eachEntry(path string, visit func(entry) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for decoder := json.NewDecoder(file); ; {
		var e entry
		if err := decoder.Decode(&e); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := visit(e); err != nil {
			return err
		}
	}
}

// lookUp finds entries of a list by name, if it is asked in the list's own order. What it
// cannot read it does not find.
func lookUp(path string) (find func(name string) (entry, bool), stop func()) {
	next, stop := iter.Pull(func(yield func(entry) bool) {
		_ = eachEntry(path, func(e entry) error {
			if !yield(e) {
				return io.EOF
			}
			return nil
		})
	})
	current, more := next()
	return func(name string) (entry, bool) {
		for more && current.Name < name {
			current, more = next()
		}
		return current, more && current.Name == name
	}, stop
}
