package cluster

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

// characterLocale makes lower, upper and ILIKE know letters beyond ASCII.
const characterLocale = "en_US.UTF-8"

// inheritedPath is the folder's own path: macOS cannot look a name up under a descriptor.
func inheritedPath(dir *os.File) string { return dir.Name() }

// commandLines lists processes by pid.
func commandLines(ctx context.Context) (map[int]string, error) {
	out, err := exec.CommandContext(ctx, "/bin/ps", "-axww", "-o", "pid=,command=").Output()
	if err != nil {
		return nil, err
	}
	lines := map[int]string{}
	for row := range strings.Lines(string(out)) {
		number, line, _ := strings.Cut(strings.TrimSpace(row), " ")
		if pid, err := strconv.Atoi(number); err == nil {
			lines[pid] = line
		}
	}
	return lines, nil
}
