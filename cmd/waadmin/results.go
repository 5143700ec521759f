package main

import (
	"fmt"
	"io"

	"github.com/waadmin/waadmin/internal/crawl"
)

// printResults gives each seed a line.
func printResults(out io.Writer, results []crawl.Result, settings crawl.Settings) error {
	for _, r := range results {
		line := fmt.Sprintf("%s: %s, %s", r.Seed, tally(r), ending(r.Stop, settings.For(r.Seed)))
		if r.Detail != "" {
			line += " (" + r.Detail + ")"
		}
		for _, trap := range r.Traps {
			line += fmt.Sprintf("\n  trap (%s): %s, %d left out", trap.Kind, trap.Pattern, trap.Skipped)
		}
		if _, err := fmt.Fprintln(out, line); err != nil {
			return fmt.Errorf("print the results: %w", err)
		}
	}
	return nil
}

func ending(stop crawl.Stop, settings crawl.Settings) string {
	switch stop {
	case "":
		return "interrupted"
	case crawl.DocumentLimit:
		return fmt.Sprintf("stopped at the document limit of %d", settings.MaxDocuments)
	case crawl.ByteLimit:
		return fmt.Sprintf("stopped at the byte limit of %d", settings.MaxBytes)
	case crawl.TimeLimit:
		return fmt.Sprintf("stopped at the time limit of %s", settings.MaxTime)
	case crawl.HopLimit:
		return fmt.Sprintf("stopped at the hop limit of %d", settings.MaxHops)
	case crawl.PrivateAddress:
		return "refused by --reach"
	case crawl.RobotsForbid:
		return "forbidden by robots.txt"
	case crawl.SeedError:
		return "the seed gave an error"
	default:
		return string(stop)
	}
}

func tally(r crawl.Result) string {
	noun := "documents"
	if r.Documents == 1 {
		noun = "document"
	}
	size := fmt.Sprintf("%.1f MB", float64(r.Bytes)/1e6)
	if r.Bytes < 1e6 {
		size = fmt.Sprintf("%.1f kB", float64(r.Bytes)/1e3)
	}
	return fmt.Sprintf("%d %s, %s, %d failed", r.Documents, noun, size, r.Failed)
}
