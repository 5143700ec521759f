// Package heritrixtest starts a real Heritrix for tests and benchmarks.
package heritrixtest

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/crawl/heritrix"
)

// Engine is one on loopback, which keeps its folder and its port across starts.
type Engine struct {
	// Script is the path of scripts/heritrix.sh.
	Script, Dir, Port string
	// JavaOptions may be empty, for those that Heritrix ships with.
	JavaOptions string
	// Address is what --heritrix takes.
	Address string
	*exec.Cmd
}

// Start returns when the engine answers.
func (e *Engine) Start(ctx context.Context) error {
	e.Cmd = exec.CommandContext(ctx, e.Script, e.Dir, e.Port)
	e.Env = append(os.Environ(), "JAVA_OPTS="+e.JavaOptions)
	out, err := e.StdoutPipe()
	if e.Stderr = os.Stderr; err != nil {
		return err
	}
	if err := e.Cmd.Start(); err != nil {
		return err
	}
	line, _ := bufio.NewReader(out).ReadString('\n') // ParseEngine refuses what is cut short.
	e.Address = strings.Trim(strings.TrimPrefix(line, "WAADMIN_HERITRIX="), "'\n")
	engine, err := heritrix.ParseEngine(e.Address)
	if err != nil {
		return err
	}
	backend := heritrix.New(heritrix.Config{Engines: []*heritrix.Engine{engine}})
	for start := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		trouble := backend.Health(ctx)[0].Trouble
		if trouble == "" {
			return nil
		} else if time.Since(start) > 2*time.Minute || ctx.Err() != nil {
			return fmt.Errorf("start Heritrix in %s: %s", e.Dir, trouble)
		}
	}
}

// Kill ends it as a power cut would.
func (e *Engine) Kill() {
	_ = e.Process.Kill() // It may have ended.
	_ = e.Wait()
}
