package native

// land takes in a flight. One that was interrupted stays open in the journal.
func (r *run) land(f *flight) error {
	r.flights--
	if f.page != nil && !f.page.ended && f.err == nil && !f.seed.isFinished() {
		r.schedule.land(f)
		r.schedule.remember(f)
		r.show(f)
		return nil
	}
	defer f.discard()
	switch {
	case f.load != nil:
		return r.landLoad(f)
	case f.page != nil && f.page.ended:
		return r.landPage(f)
	}
	return r.landFetch(f)
}

func (r *run) landFetch(f *flight) error {
	r.schedule.land(f)
	switch s := f.seed; {
	case f.err != nil:
		return f.err
	case f.role != roleRobots && s.isFinished():
		return nil
	case f.is(candidate):
		if f.addresses != nil || s.live.Err() == nil {
			r.schedule.change(s, func() { s.decide(f.task, f.addresses) })
		}
		return nil
	case f.outcome == nil:
		return nil
	case f.deservesRetry():
		r.schedule.hosts.hold(f.task)
		return r.batch.log(f.task, f.outcome, "to be retried")
	}
	if err := r.store(f); err != nil {
		return err
	}
	r.schedule.remember(f)
	return r.settle(f.task, f.outcome)
}

func (r *run) store(f *flight) error {
	if f.records == nil {
		return nil
	}
	if err := r.batch.recordFor(f.seed, f.records.Reader()); err != nil {
		return err
	}
	r.fetcher.held.add(f.payload, f.original)
	return nil
}

func (r *run) settle(t *task, o *outcome) error {
	r.schedule.settle(t, o)
	if err := r.logRefusals(); err != nil {
		return err
	}
	if o.shared && t.role == roleEmbed {
		if err := r.batch.noteEmbed(t, o); err != nil {
			return err
		}
	}
	if o.shared {
		return r.batch.log(t, o, "captured for another seed")
	}
	return r.batch.log(t, o, o.remark)
}
