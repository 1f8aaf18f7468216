package stdlib

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"zet/interp"
	"zet/interp/game"
	"zet/stdlib/ask"
)

// limitOptions names the option that bounds each resource.
var limitOptions = map[game.Resource]string{game.Time: "timeout", game.Positions: "max-positions", game.Memory: "max-memory"}

// ask is a question as a method.
func (s *Session) ask(c call, h *handle, q ask.Question) lua.LValue {
	s.refresh(h)
	q, variant := c.variant(q)
	r := ask.Request{
		Source: h.source, Args: h.settings, Flags: map[string]string{}, Notes: &s.notes, ReadLine: s.host.ReadLine,
		Compile: Compiler(&s.notes), Functions: map[string]game.Formula{}, Decode: interp.DecodeText,
	}
	shown := s.readOptions(c, q, variant, &r)
	s.checkNotOptions(c, h, q)
	if pos := s.positionArgument(c); pos != nil {
		r.Flags["at"] = pos.String()
	}
	own := s.inheritLimits(r.Flags)
	if !slices.Contains(q.Formats, ask.JSON) {
		r.Outputs = []ask.Output{{Format: shown, Writer: &s.out}}
		s.check(s.host.Engine.Ask(s.budget.Context(), q.Name, r))
		return nil
	}

	var data, text bytes.Buffer
	r.Outputs = []ask.Output{{Format: ask.JSON, Writer: &data}, {Format: shown, Writer: &text}}
	err := s.host.Engine.Ask(s.budget.Context(), q.Name, r)
	if errors.Is(err, ask.ErrCases) {
		err = nil // each row has its own status
	}
	limit, stopped := errors.AsType[*game.Limit](err)
	if stopped && (!own[limit.Resource] || s.budget.Err() != nil) {
		_, _ = s.out.Write(text.Bytes()) // what is known; the limit is the error to report
		s.check(err)
	} else if !stopped && !errors.Is(err, ask.ErrRefuted) {
		s.check(err)
	}
	if stopped {
		fmt.Fprintf(&text, "Stopped: %s.", limit.Cause)
	}
	answer := newAnswer(c.L, data.Bytes(), text.String())
	if stopped {
		answer.RawSetString("status", lua.LString("unknown"))
		answer.RawSetString("limit", lua.LString(limit.Cause))
	}
	return answer
}

// variantOption chooses the question that a sweep asks.
const variantOption = "ask"

// variant gives the form of q that the options choose, and whether q has forms.
func (c call) variant(q ask.Question) (ask.Question, bool) {
	variants := slices.DeleteFunc(q.Variants(), func(v ask.Question) bool { return v.OfFiles })
	for option, value := range c.options() {
		if option != variantOption || len(variants) == 0 {
			continue
		}
		var names []string
		for _, v := range variants {
			if names = append(names, strings.TrimPrefix(v.Name, q.Name+" ")); value == lua.LString(names[len(names)-1]) {
				return v, true
			}
		}
		c.fail("%s is %s, not one of %s", variantOption, interp.Describe(value), strings.Join(names, ", "))
	}
	return q, len(variants) > 0
}

// inheritLimits adds the script's limits to flags, and says which the question had of its own.
func (s *Session) inheritLimits(flags map[string]string) (own map[game.Resource]bool) {
	own = map[game.Resource]bool{}
	inherit := func(resource game.Resource, limit int64, text string) {
		name := limitOptions[resource]
		if _, own[resource] = flags[name]; !own[resource] && limit > 0 {
			flags[name] = text
		}
	}
	limits := s.host.Limits
	inherit(game.Time, int64(limits.Time), limits.Time.String())
	inherit(game.Positions, limits.Positions, strconv.FormatInt(limits.Positions, 10))
	inherit(game.Memory, limits.Memory, fmt.Sprintf("%.3fkB", float64(limits.Memory)/1000))
	return own
}

// check fails the running function with err, if there is one, and says where the script was.
func (s *Session) check(err error) {
	if err == nil {
		return
	}
	_, limited := errors.AsType[*game.Limit](err)
	fault, faulty := errors.AsType[*game.Fault](err)
	switch here := s.lua.Where(); {
	case !limited && !faulty:
		err = &game.Fault{Cause: err.Error()}
	case faulty && fault.File != "" && fault.Place != here && here.File != inputName:
		err = fmt.Errorf("%w\n  asked from %s", err, here)
	}
	interp.Throw(err)
}

// options yields the options that a method was given.
func (c call) options() iter.Seq2[string, lua.LValue] {
	return func(yield func(string, lua.LValue) bool) {
		t, ok := c.L.Get(3).(*lua.LTable)
		if c.L.Get(3) == lua.LNil {
			return
		} else if !ok {
			c.fail("the options are %s, not a table; several heaps are one position, as in sum(3, 4, 5)", interp.Describe(c.L.Get(3)))
		}
		for key, value := t.Next(lua.LNil); key != lua.LNil; key, value = t.Next(key) {
			if key.Type() != lua.LTString {
				c.fail("an option has no name")
			}
			if !yield(lua.LVAsString(key), value) {
				return
			}
		}
	}
}

// flagsOf lists what a question's options can be: its flags, and its formats as switches.
func flagsOf(q ask.Question) []ask.Flag {
	flags := slices.DeleteFunc(slices.Concat(q.Flags, ask.CommonFlags()), func(f ask.Flag) bool { return f.Name == "at" })
	for _, format := range q.Formats {
		flags = append(flags, ask.Flag{Name: string(format)})
	}
	return flags
}

// allFlagsOf is flagsOf with the options of the question's variants, and the one that chooses among them.
func allFlagsOf(q ask.Question) []ask.Flag {
	flags := flagsOf(q)
	choice := ask.Flag{Name: variantOption, Arg: "WHAT", Doc: "the question to ask of each case"}
	for _, v := range q.Variants() {
		if v.OfFiles {
			continue
		}
		choice.Choices = append(choice.Choices, strings.TrimPrefix(v.Name, q.Name+" "))
		for _, flag := range flagsOf(v) {
			if !slices.ContainsFunc(flags, func(f ask.Flag) bool { return f.Name == flag.Name }) {
				flags = append(flags, ask.Flag{Name: flag.Name, Arg: flag.Arg, Doc: "as in the question that is asked"})
			}
		}
	}
	if choice.Choices != nil {
		flags = append(flags, choice)
	}
	return flags
}

// optionNames gives the flags' names as Lua spells them.
func optionNames(flags []ask.Flag) (names []string) {
	for _, flag := range flags {
		names = append(names, strings.ReplaceAll(flag.Name, "-", "_"))
	}
	return names
}

// readOptions puts the method's options in r, and gives the format that the answer prints in.
func (s *Session) readOptions(c call, q ask.Question, variant bool, r *ask.Request) ask.Format {
	flags, shown := flagsOf(q), ask.Text
	names := optionNames(flags)
	for name, value := range c.options() {
		if variant && name == variantOption {
			continue
		}
		i := slices.Index(names, strings.ReplaceAll(name, "-", "_"))
		if i < 0 {
			refuse("the position is the first argument, and parameters go to game(name, {…})",
				"%s has no option %.40s%s", q.Name, name, suggest(name, names))
		}
		switch flag := flags[i]; {
		case flag.Arg == "EXPR" && (value.Type() == lua.LTFunction || value.Type() == lua.LTTable):
			r.Flags[flag.Name], r.Functions[flag.Name] = "", interp.FormulaOf(c.L, name, value)
		case flag.Arg != "":
			r.Flags[flag.Name] = c.optionText(name, value, flag)
		case value.Type() != lua.LTBool:
			c.fail("%s is true or false, not %s", name, interp.Describe(value))
		case value == lua.LFalse:
		case !slices.Contains(q.Formats, ask.Format(name)):
			r.Flags[flag.Name] = "true"
		case shown != ask.Text:
			c.fail("choose one of %s and %s", shown, name)
		default:
			shown = ask.Format(name)
		}
	}
	return shown
}

// optionText writes an option's value as it is typed after its flag.
func (c call) optionText(name string, value lua.LValue, flag ask.Flag) string {
	items, isList := interp.List(value)
	if !isList {
		items = []lua.LValue{value}
	}
	texts := make([]string, len(items))
	for i, item := range items {
		switch item := item.(type) {
		case lua.LString:
			texts[i] = string(item)
		case lua.LNumber:
			if texts[i] = exactText(item); flag.Arg == "TIME" {
				texts[i] += "s"
			}
		default:
			c.fail("%s takes a number or a string, not %s", name, interp.Describe(item))
		}
	}
	return strings.Join(texts, ",")
}

// checkNotOptions catches g:table{to = 20}, where the options stand in the place of the position.
func (s *Session) checkNotOptions(c call, h *handle, q ask.Question) {
	t, ok := c.L.Get(2).(*lua.LTable)
	if !ok || c.L.GetTop() > 2 {
		return
	}
	key, _ := t.Next(lua.LNil)
	if !slices.Contains(optionNames(allFlagsOf(q)), lua.LVAsString(key)) {
		return
	}
	if start, ok := interp.FromPos(c.L, s.info(h).Start).(*lua.LTable); !ok || start.RawGet(key) == lua.LNil {
		refuse(fmt.Sprintf("write g:%s(nil, {%s = …}); if it is a position, add options: g:%[1]s(position, {})", q.Name, key),
			"the first argument of %s is the position, and this looks like options", q.Name)
	}
}
