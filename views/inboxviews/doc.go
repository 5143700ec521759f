// Package inboxviews holds the pages on which curators sort the nominations from the portal.
package inboxviews
