package site

import (
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/bugbook/bugbook/internal/bleveindex"
	"github.com/bugbook/bugbook/internal/output"
	"github.com/bugbook/bugbook/internal/shard"
	"github.com/bugbook/bugbook/internal/shard/export"
	"github.com/bugbook/bugbook/templates"
)

// writeSearch publishes the browser's scripts and engine, and the shards.
func (p *publisher) writeSearch() error {
	folder := shardFolder{p.folder}
	code, _ := fs.Glob(templates.FS, shard.Folder+"/*") // fails only for a bad pattern
	engine := ""
	for _, source := range code {
		data, err := fs.ReadFile(templates.FS, source)
		if err != nil {
			return err
		}
		name := path.Base(source)
		if path.Ext(name) == ".gz" {
			engine = fmt.Sprintf("engine-%016x.wasm.bin", xxh3.Hash(data))
			name = engine
		}
		if err := folder.Write(name, data); err != nil {
			return err
		}
	}
	index, err := bleveindex.Open(p.cache.blevePath())
	if err != nil {
		return err
	}
	defer index.Close()
	root, err := export.Write(folder, index, p.status.Unshared, engine)
	p.status.Unshared = export.Changes{Previous: root}
	return err
}

// A shardFolder is an export.Folder. A shard's name tells its contents, so it has no other inputs.
type shardFolder struct{ *output.Folder }

func (f shardFolder) Keep(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !f.Folder.Keep(shard.Folder+"/"+name, 0) })
}

func (f shardFolder) Write(name string, data []byte) error {
	return f.Folder.Write(shard.Folder+"/"+name, 0, data)
}
