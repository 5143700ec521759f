// Package warc writes WARC files, and reads WARC, ARC and WACZ. Both stream:
// no record is held whole in memory.
package warc
