package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/format/warc"
)

// haul is what a crawler took. Only replies with status 200 count as documents.
type haul struct {
	documents, bytes int64
	time, cpu        time.Duration
	megabytes        int64
	addresses        map[string]bool
	// first and last are the times of its documents.
	first, last time.Time
}

func (h haul) rate() float64 { return float64(h.documents) / h.time.Seconds() }

// crawl sets `waadmin crawl` beside wget on the Debian documentation.
func (b bench) crawl(ctx context.Context) error {
	seeds, stop, err := b.serveDocumentation(ctx)
	if err != nil {
		return err
	}
	defer stop()
	out := filepath.Join(b.dir, "crawl")
	theirs, err := measureCrawl(ctx, out, "wget", append([]string{
		"--no-config", "--no-proxy", "--quiet", "-r", "--level=inf", "--no-parent",
		"--page-requisites", "--directory-prefix=" + out, "--warc-tempdir=" + out,
		"--warc-file=" + filepath.Join(out, "wget"),
	}, seeds...))
	if err != nil {
		return err
	}
	ours, err := measureCrawl(ctx, out, b.binary, append(crawlArguments(out), seeds...))
	if err != nil {
		return err
	}
	ratio := ours.rate() / theirs.rate()
	fmt.Fprintln(b.out, "crawl\tdocuments\tWARC\ttime\tCPU\tdocuments a second\tgoal\t")
	b.printHaul("wget -r", theirs, "")
	goal := fmt.Sprintf("%.1f times, at least 4: %s", ratio, verdict(ratio >= 4))
	b.printHaul("waadmin", ours, goal)
	return nil
}

func crawlArguments(out string) []string {
	return []string{"crawl", "--reach", "127.0.0.0/8", "--delay", "0", "--out", out}
}

func (b bench) printHaul(name string, h haul, goal string) {
	fmt.Fprintf(b.out, "%s\t%d\t%d MB\t%.1f s\t%.1f s\t%.0f\t%s\t\n",
		name, h.documents, h.bytes/1e6, h.time.Seconds(), h.cpu.Seconds(), h.rate(), goal)
}

func measureCrawl(ctx context.Context, out, program string, args []string) (haul, error) {
	if err := os.Mkdir(out, 0o750); err != nil {
		return haul{}, err
	}
	command := exec.CommandContext(ctx, program, args...)
	command.Stderr = os.Stderr
	start := time.Now()
	err := command.Run()
	const wgetMetADeadLink = 8
	if err != nil && command.ProcessState.ExitCode() != wgetMetADeadLink {
		return haul{}, fmt.Errorf("%s: %w", program, err)
	}
	h := haul{time: time.Since(start), megabytes: peakOf(command), addresses: map[string]bool{}}
	h.cpu = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	files, err := filepath.Glob(filepath.Join(out, "*.warc.gz"))
	for _, file := range files {
		err = errors.Join(err, h.count(file))
	}
	return h, errors.Join(err, os.RemoveAll(out))
}

func (h *haul) count(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	h.bytes += info.Size()
	for records := warc.NewReader(file, path, 0); ; {
		record, err := records.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if record.Type() == "response" && isOK(record.Block) {
			h.add(record)
		}
	}
}

func (h *haul) add(record *warc.Record) {
	h.documents++
	h.addresses[record.Target()] = true
	at, _ := record.Date()
	if h.first.IsZero() || at.Before(h.first) {
		h.first = at
	}
	if at.After(h.last) {
		h.last = at
	}
}

// missedOf counts the other's documents that this one lacks.
func (h haul) missedOf(other haul) (missed int) {
	for address := range other.addresses {
		if !h.addresses[address] {
			missed++
		}
	}
	return missed
}

func isOK(reply *bufio.Reader) bool {
	status, err := reply.ReadString('\n')
	return err == nil && strings.Contains(status, " 200 ")
}
