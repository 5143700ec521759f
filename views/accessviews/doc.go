// Package accessviews holds the pages that explain access, and those of takedowns.
package accessviews
