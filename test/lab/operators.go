package lab

type operators struct{}

func (l *Lab) startOperators() {}
func (l *Lab) stopOperators()  {}
