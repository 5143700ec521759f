package cluster

import (
	"context"
	"os"
	"strconv"
	"strings"
)

// characterLocale makes lower, upper and ILIKE know letters beyond ASCII.
const characterLocale = "C.UTF-8"

// inheritedPath names the folder that a child has as descriptor 3, so that it
// need not be allowed into the folders above.
func inheritedPath(*os.File) string { return "/proc/self/fd/3" }

// commandLines lists processes by pid. A zombie's line is empty.
func commandLines(context.Context) (map[int]string, error) {
	entries, err := os.ReadDir("/proc")
	if err != nil {
		return nil, err
	}
	lines := map[int]string{}
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if line, err := os.ReadFile("/proc/" + entry.Name() + "/cmdline"); err == nil {
			lines[pid] = strings.ReplaceAll(string(line), "\x00", " ")
		}
	}
	return lines, nil
}
