package lint

// checkExperiments finds counts that can't be true.
func checkExperiments(s *site, report reporter) {
	for _, subject := range s.subjects {
		for _, e := range subject.Experiments {
			switch {
			case e.Failed > 0 && e.Runs == 0:
				report.warn(subject, subject.at("experiments", e.Change), "the experiment counts failures but not runs; add runs")
			case e.Failed > e.Runs:
				report.fail(subject, subject.at("experiments", e.Change), "the experiment failed %d times in %d runs; correct the counts", e.Failed, e.Runs)
			case e.Failed > 0 && e.Result == "passes":
				report.warn(subject, subject.at("experiments", e.Change), "the experiment passes although some runs failed; use fails or different")
			}
		}
	}
}
