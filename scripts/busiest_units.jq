# From a stats.json: the two units whose work, at their peak rates, fills most of the last frame's
# cycles. The rates are those of the units' pages; docs/scenes.md lists them.
def lookups($cache): .[$cache + ".hits"] + .[$cache + ".misses"];
def issues($core): 4 * .[$core + ".instructions"] - .[$core + ".warps"];
def probes($unit; $lanes): [.[$unit + ".requests"] * 4, .[$unit + ".texels"] / 4] | max / $lanes;

.config as $config
| .frames[-1]
| .cycles as $cycles
| (.["primitive_assembly.primitives"] + .["primitive_assembly.emitted"]) as $primitives
| [.["dram.read_bytes"], .["dram.write_bytes"]] as $bytes
| {
    command_processor: .["command_processor.words"],
    index_fetch: .["index_fetch.indices"],
    vertex_fetch: lookups("vertex_fetch_cache"),
    vertex_shader: issues("vertex_shader"),
    vertex_texture: probes("vertex_texture"; $config["texture.lanes"]),
    geometry_shader: issues("geometry_shader"),
    clipper: (2 * $primitives + 43 * .["clipper.clipped"]),
    setup: (4 * ($primitives - .["clipper.rejected"])),
    rasterizer: .["rasterizer.quads"],
    depth_stencil: lookups("depth_cache"),
    interpolator: .["interpolator.vectors"],
    fragment_shader: issues("fragment_shader"),
    texture: probes("texture"; $config["texture.lanes"]),
    rop: lookups("color_cache"),
    memory_port: (($bytes | max) * 8 / $config["memory_port.width_bits"]),
    dram: (($bytes | add) * $config["gpu.clock_mhz"] / $config["dram.bandwidth_mb_per_s"])
  }
| to_entries
| sort_by(-.value)[:2]
| map("`\(.key)` \(100 * .value / $cycles | round)%")
| join(", then ")
