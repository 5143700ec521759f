// Package warc writes WARC files, and reads WARC and ARC. Both stream: no record is
// held whole in memory.
package warc
