// Package readerviews holds what the replay site shows around captures, and in
// their place.
package readerviews
