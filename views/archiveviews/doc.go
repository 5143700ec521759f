// Package archiveviews holds the pages of the stored files, their intake and their checks.
package archiveviews
