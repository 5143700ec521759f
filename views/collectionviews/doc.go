// Package collectionviews holds the pages of thematic collections.
package collectionviews
