package harness

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A listedPackage is part of what go list says of a package.
type listedPackage struct {
	ImportPath, Dir string
	GoFiles, SFiles []string
	ImportMap       map[string]string
	DepOnly         bool

	types *types.Package
}

// A packageSet stands in for the compiler's -asmhdr, by type-checking declarations only.
type packageSet struct {
	byPath map[string]*listedPackage
	files  *token.FileSet
}

// Every target of nine has the same sizes and alignments.
var sizes = types.SizesFor("gc", "amd64")

func (b Build) load() (*packageSet, error) {
	args := slices.Concat([]string{"list", "-e", "-deps", "-json=ImportPath,Dir,GoFiles,SFiles,ImportMap,DepOnly"}, b.Packages)
	out, err := Output(b.Toolchain.Go(b.Dir, b.Env, args...))
	set := &packageSet{map[string]*listedPackage{}, token.NewFileSet()}
	for decoder := json.NewDecoder(strings.NewReader(out)); err == nil && decoder.More(); {
		var pkg listedPackage
		err = decoder.Decode(&pkg)
		set.byPath[pkg.ImportPath] = &pkg
	}
	return set, err
}

func (s *packageSet) withAssembly() []string {
	var paths []string
	for path, pkg := range s.byPath {
		if len(pkg.SFiles) > 0 && !pkg.DepOnly {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

type importer func(path string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }

// check ignores errors: a newer release may use syntax that this go/types lacks, and
// an offset that is missed shows up as a failure of Go's assembler.
func (s *packageSet) check(pkg *listedPackage) *types.Package {
	if pkg.ImportPath == "unsafe" {
		return types.Unsafe
	}
	if pkg.types != nil {
		return pkg.types
	}
	var files []*ast.File
	for _, name := range pkg.GoFiles {
		file, _ := parser.ParseFile(s.files, filepath.Join(pkg.Dir, name), nil, parser.SkipObjectResolution)
		files = append(files, file)
	}
	config := types.Config{IgnoreFuncBodies: true, Sizes: sizes, Error: func(error) {}}
	config.Importer = importer(func(path string) (*types.Package, error) {
		if vendored, ok := pkg.ImportMap[path]; ok {
			path = vendored
		}
		return s.check(s.byPath[path]), nil
	})
	pkg.types, _ = config.Check(pkg.ImportPath, s.files, files, nil)
	return pkg.types
}

func (pkg *listedPackage) includesHeader() bool {
	return slices.ContainsFunc(pkg.SFiles, func(name string) bool {
		source, _ := os.ReadFile(filepath.Join(pkg.Dir, name))
		return strings.Contains(string(source), "go_asm.h")
	})
}

// header gives the package's constants, and the sizes and field offsets of its structs.
func (s *packageSet) header(pkg *listedPackage) string {
	if !pkg.includesHeader() {
		return ""
	}
	var out strings.Builder
	scope := s.check(pkg).Scope()
	for _, name := range scope.Names() {
		switch object := scope.Lookup(name).(type) {
		case *types.Const:
			if kind := object.Val().Kind(); kind != constant.Float && kind != constant.Complex {
				fmt.Fprintf(&out, "#define const_%s %s\n", name, object.Val().ExactString())
			}
		case *types.TypeName:
			writeLayout(&out, object)
		}
	}
	return out.String()
}

func writeLayout(out *strings.Builder, object *types.TypeName) {
	layout, isStruct := object.Type().Underlying().(*types.Struct)
	generic, _ := object.Type().(interface{ TypeParams() *types.TypeParamList })
	if !isStruct || generic != nil && generic.TypeParams().Len() > 0 {
		return
	}
	fmt.Fprintf(out, "#define %s__size %d\n", object.Name(), sizes.Sizeof(layout))
	fields := slices.Collect(layout.Fields())
	for i, offset := range sizes.Offsetsof(fields) {
		if fields[i].Name() != "_" {
			fmt.Fprintf(out, "#define %s_%s %d\n", object.Name(), fields[i].Name(), offset)
		}
	}
}
