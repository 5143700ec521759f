// Package jobs shows the background jobs.
package jobs

// Desk lists and retries jobs.
type Desk struct{}
