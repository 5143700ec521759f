// Package portalviews holds the pages of the public portal.
package portalviews
