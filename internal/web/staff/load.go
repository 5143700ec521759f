package staff

import "golang.org/x/sync/errgroup"

// into makes a step that loads one part of a page.
func into[T any](place *T, load func() (T, error)) func() error {
	return func() (err error) {
		*place, err = load()
		return err
	}
}

// atOnce runs steps side by side.
func atOnce(steps ...func() error) error {
	var group errgroup.Group
	for _, step := range steps {
		group.Go(step)
	}
	return group.Wait()
}
