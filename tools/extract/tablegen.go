package main

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
)

// A def refers to another TableGen record.
type def struct {
	Name string `json:"def"`
}

// A dag is an operand list: pairs of a class and a name.
type dag struct {
	Args [][2]json.RawMessage `json:"args"`
}

type dagOperand struct{ class, name string }

func (d dag) operands() []dagOperand {
	var list []dagOperand
	for _, arg := range d.Args {
		var class def
		var name string
		if json.Unmarshal(arg[0], &class) == nil && json.Unmarshal(arg[1], &name) == nil {
			list = append(list, dagOperand{class.Name, name})
		}
	}
	return list
}

// number reads a TableGen bit list, which starts at the lowest bit.
func number(bits []int) int {
	value := 0
	for i, bit := range bits {
		value |= bit << i
	}
	return value
}

// A dump is the output of llvm-tblgen --dump-json.
type dump map[string]json.RawMessage

func readDump(path string) (dump, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var records dump
	return records, json.Unmarshal(text, &records)
}

// instances decodes every record of a TableGen class, in order of name.
func instances[Record any](records dump, class string) ([]Record, error) {
	var byClass map[string][]string
	if err := json.Unmarshal(records["!instanceof"], &byClass); err != nil {
		return nil, err
	}
	list := make([]Record, len(byClass[class]))
	for i, name := range slices.Sorted(slices.Values(byClass[class])) {
		if err := json.Unmarshal(records[name], &list[i]); err != nil {
			return nil, err
		}
	}
	return list, nil
}

// syntaxVariant picks one side of each {first|second} choice in an assembly string.
// Operands come out as $name, and braces that are meant literally stay.
func syntaxVariant(text string, variant int) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		switch {
		case strings.HasPrefix(text[i:], "${"):
			end := i + strings.IndexByte(text[i:], '}')
			name, _, _ := strings.Cut(text[i+2:end], ":")
			out.WriteString("$" + name + "\x00")
			i = end
		case text[i] == '{':
			choices, end := splitChoices(text, i)
			if variant < len(choices) {
				out.WriteString(strings.NewReplacer("${", "$", "}", "} ").Replace(choices[variant]))
			}
			i = end
		default:
			out.WriteByte(text[i])
		}
	}
	return out.String()
}

// splitChoices cuts the braces that open at start into their alternatives.
func splitChoices(text string, start int) (choices []string, end int) {
	depth, from := 0, start+1
	for end = start; ; end++ {
		switch text[end] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 || depth == 1 && text[end] == '|' {
			choices, from = append(choices, text[from:end]), end+1
		}
		if depth == 0 {
			return choices, end
		}
	}
}
