package nodefile

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	trueWords  = []string{"1", "yes", "y", "true", "t", "on"}
	falseWords = []string{"0", "no", "n", "false", "f", "off"}

	unitKeywords = map[string][]string{
		"Service.Type":         {"simple", "exec", "forking", "oneshot", "dbus", "notify", "notify-reload", "idle"},
		"Service.Restart":      {"no", "on-success", "on-failure", "on-abnormal", "on-watchdog", "on-abort", "always"},
		"Service.KillMode":     {"control-group", "mixed", "process", "none"},
		"Service.NotifyAccess": {"none", "main", "exec", "all"},
	}

	timespan = regexp.MustCompile(`^(infinity|(\+?\d*\.?\d+\s*` +
		`([uµμ]s|usec|ms|msec|s|sec|seconds?|m|min|minutes?|h|hr|hours?|d|days?|w|weeks?|M|months?|y|years?)?\s*)+)$`)
	dependency    = regexp.MustCompile(`%|^[\w:.@\\-]+\.(service|socket|mount|automount|swap|target|path|timer|slice|scope|device)$`)
	variable      = regexp.MustCompile(`^[A-Za-z_%][\w%]*=`)
	calendarStart = regexp.MustCompile(`(?i)^([\d*@%]|mon|tue|wed|thu|fri|sat|sun|(minute|hour|dai|week|year|quarter|bi-?annual|semi-?annual|ann?ual)ly)`)
	clockTime     = regexp.MustCompile(`(?:^|\s)(\d+):(\d+)`)
)

func (r *unitReader) assign(section, key, value string) {
	kind, dotted := unitKeys()[section][key], section+"."+key
	if kind == "" {
		if !strings.HasPrefix(key, "X-") {
			r.unknownKey(section, key)
		}
		return
	}
	r.values[dotted], r.images = value, append(r.images, pinnedImage.FindAllString(value, -1)...)
	r.part.link(dotted, value)
	r.part.ConfigDir = r.part.ConfigDir || strings.Contains(value, "--config-dir")
	if strings.HasPrefix(key, "Environment") {
		r.named = append(r.named, value)
	}
	if value == "" {
		r.part.empty(dotted)
		return
	}
	if kind == "command" {
		r.commands(dotted, key, value)
		return
	}
	allowed := allowedValue(dotted, kind, value)
	if allowed == "" {
		r.part.set(dotted, value)
		return
	}
	problem := "gives " + key + " a value that is not " + allowed
	if key == "DynamicUser" || key == "RootDirectory" || key == "WorkingDirectory" && value[0] != '-' {
		r.stop(dotted, problem)
		return
	}
	r.ignore(dotted, problem+", which systemd ignores")
}

// allowedValue says what a value must be, or returns "" if it is that.
func allowedValue(dotted, kind, value string) string {
	_, key, _ := strings.Cut(dotted, ".")
	words, _ := splitWords(value)
	all := func(pattern *regexp.Regexp) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !pattern.MatchString(word) })
	}
	optional := strings.TrimPrefix(value, "-")
	switch keywords := unitKeywords[dotted]; {
	case keywords != nil && !slices.Contains(keywords, value):
		return oneOf(keywords)
	case kind == "boolean" && !isTrue(value) && !slices.Contains(falseWords, strings.ToLower(value)):
		return "yes or no"
	case kind == "timespan" && !timespan.MatchString(value) && !strings.Contains(value, "%"):
		return "a time span, such as 90s or 5min"
	case kind == "units" && !all(dependency):
		return "a list of whole unit names, such as network-online.target"
	case key == "Environment" && !all(variable):
		return `a list of NAME=value, with quotes around each that holds a space`
	case key == "OnCalendar" && !mayBeCalendar(value):
		return "a calendar event, such as daily or *-*-* 02:00"
	case key == "EnvironmentFile" && !mayBeAbsolute(optional),
		key == "WorkingDirectory" && !mayBeAbsolute(optional) && optional != "~",
		(key == "Where" || key == "RootDirectory" || listOf(dotted) == watchedPaths) && !mayBeAbsolute(value):
		return "an absolute path"
	}
	return ""
}

func oneOf(words []string) string { return "one of " + strings.Join(words, ", ") }

func isTrue(value string) bool { return slices.Contains(trueWords, strings.ToLower(value)) }

// mayBeAbsolute allows for a specifier, such as %t.
func mayBeAbsolute(name string) bool { return path.IsAbs(name) || strings.HasPrefix(name, "%") }

// mayBeCalendar knows the usual mistakes, such as cron's five fields, and not the whole grammar.
func mayBeCalendar(value string) bool {
	if clock := clockTime.FindStringSubmatch(value); clock != nil {
		hour, _ := strconv.Atoi(clock[1])
		minute, _ := strconv.Atoi(clock[2])
		if hour > 23 || minute > 59 {
			return false
		}
	}
	numeric := strings.ContainsAny(value[:1], "0123456789*")
	if numeric && !strings.ContainsAny(value, ":-~%") {
		return false
	}
	return calendarStart.MatchString(value) && (!numeric || len(strings.Fields(value)) < 5)
}

// The lists to which several keys add.
const (
	timerTriggers = "Timer"
	watchedPaths  = "Path"
	listeners     = "Socket"
)

// listOf names the list to which a key adds, among those that decide whether a unit loads.
func listOf(dotted string) string {
	switch {
	case dotted == "Service.ExecStart", dotted == "Service.ExecStop":
		return dotted
	case dotted == "Timer.OnCalendar", strings.HasPrefix(dotted, "Timer.On") && strings.HasSuffix(dotted, "Sec"):
		return timerTriggers
	case dotted == "Path.DirectoryNotEmpty", strings.HasPrefix(dotted, "Path.Path"):
		return watchedPaths
	case strings.HasPrefix(dotted, "Socket.Listen"):
		return listeners
	}
	return ""
}

func (p *UnitPart) empty(dotted string) {
	if list := listOf(dotted); list != "" {
		delete(p.Added, list)
		p.Emptied = append(p.Emptied, list)
	}
	if strings.HasSuffix(dotted, ".What") || strings.HasSuffix(dotted, ".Where") {
		p.Settings[dotted] = ""
	}
}

func (p *UnitPart) set(dotted, value string) {
	if list := listOf(dotted); list != "" {
		p.Added[list]++
	}
	if tested := strings.TrimPrefix(value, "|"); strings.HasPrefix(dotted, "Unit.Condition") && path.IsAbs(tested) {
		p.Conditions = append(p.Conditions, tested)
	}
	switch dotted {
	case "Install.RequiredBy":
		p.Required = true
	case "Service.Type", "Service.Restart", "Mount.Where", "Automount.Where", "Swap.What":
		p.Settings[dotted] = value
	case "Service.RemainAfterExit", "Timer.OnClockChange", "Timer.OnTimezoneChange":
		p.Settings[dotted] = strconv.FormatBool(isTrue(value))
	case "Service.BusName", "Mount.What", "Unit.SuccessAction":
		p.Settings[dotted] = strconv.FormatBool(value != "none" || dotted == "Mount.What")
	}
}
