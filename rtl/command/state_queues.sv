// Keeps the registers, and a queue of each unit's states. A launch is staged for a cycle on its way
// to the queues. No output depends combinationally on an input.
module state_queues
  import rastrum_pkg::*;
(
    input  logic clk_i,
    input  logic rst_ni,
    output logic texture_valid_o,
    input  logic texture_ready_i,
    output texture_state_t texture_o,
    output logic vertex_texture_valid_o,
    input  logic vertex_texture_ready_i,
    output texture_state_t vertex_texture_o,
    output logic geometry_texture_valid_o,
    input  logic geometry_texture_ready_i,
    output texture_state_t geometry_texture_o,
    output logic vertex_fetch_valid_o,
    input  logic vertex_fetch_ready_i,
    output vertex_fetch_state_t vertex_fetch_o,
    output logic index_fetch_valid_o,
    input  logic index_fetch_ready_i,
    output index_fetch_state_t index_fetch_o,
    output logic vertex_shader_valid_o,
    input  logic vertex_shader_ready_i,
    output shader_state_t vertex_shader_o,
    output logic primitive_assembly_valid_o,
    input  logic primitive_assembly_ready_i,
    output primitive_assembly_state_t primitive_assembly_o,
    output logic geometry_shader_valid_o,
    input  logic geometry_shader_ready_i,
    output shader_state_t geometry_shader_o,
    output logic stream_out_valid_o,
    input  logic stream_out_ready_i,
    output stream_out_state_t stream_out_o,
    output logic clipper_valid_o,
    input  logic clipper_ready_i,
    output clipper_state_t clipper_o,
    output logic setup_valid_o,
    input  logic setup_ready_i,
    output setup_state_t setup_o,
    output logic rasterizer_valid_o,
    input  logic rasterizer_ready_i,
    output rasterizer_state_t rasterizer_o,
    output logic depth_stencil_valid_o,
    input  logic depth_stencil_ready_i,
    output depth_stencil_state_t depth_stencil_o,
    output logic interpolator_valid_o,
    input  logic interpolator_ready_i,
    output interpolator_state_t interpolator_o,
    output logic fragment_shader_valid_o,
    input  logic fragment_shader_ready_i,
    output shader_state_t fragment_shader_o,
    output logic rop_valid_o,
    input  logic rop_ready_i,
    output rop_state_t rop_o,
    input  logic write_i,
    input  logic [15:0] write_word_i,
    input  logic [31:0] write_data_i,
    output logic room_o,
    input  logic launch_i,
    input  logic is_empty_i,  // Every unit gets the zero state.
    input  logic is_barrier_i,
    input  logic [31:0] count_limit_i
);
  /*verilator inline_module*/
  localparam int RegisterWords = ($bits(registers_t) + 31) / 32;

  /* verilator lint_off UNUSEDSIGNAL */  // The last word has bits to spare.
  struct packed {
    logic [31:0] spare;
    registers_t  all;
  } registers_q;
  /* verilator lint_on UNUSEDSIGNAL */

  logic staged_q;
  texture_state_t texture_q, vertex_texture_q, geometry_texture_q;
  vertex_fetch_state_t vertex_fetch_q;
  index_fetch_state_t index_fetch_q;
  shader_state_t vertex_shader_q, geometry_shader_q, fragment_shader_q;
  primitive_assembly_state_t primitive_assembly_q;
  stream_out_state_t stream_out_q;
  clipper_state_t clipper_q;
  setup_state_t setup_q;
  rasterizer_state_t rasterizer_q;
  depth_stencil_state_t depth_stencil_q;
  interpolator_state_t interpolator_q;
  rop_state_t rop_q;

  always_ff @(posedge clk_i) begin
    staged_q <= rst_ni && launch_i;
    if (launch_i && !is_empty_i) begin
      texture_q <= registers_q.all.texture;
      vertex_texture_q <= registers_q.all.vertex_texture;
      geometry_texture_q <= registers_q.all.geometry_texture;
      vertex_fetch_q <= registers_q.all.vertex_fetch;
      index_fetch_q <= registers_q.all.index_fetch;
      vertex_shader_q <= registers_q.all.vertex_shader;
      primitive_assembly_q <= registers_q.all.primitive_assembly;
      geometry_shader_q <= registers_q.all.geometry_shader;
      stream_out_q <= registers_q.all.stream_out;
      clipper_q <= registers_q.all.clipper;
      setup_q <= registers_q.all.setup;
      rasterizer_q <= registers_q.all.rasterizer;
      depth_stencil_q <= registers_q.all.depth_stencil;
      interpolator_q <= registers_q.all.interpolator;
      fragment_shader_q <= registers_q.all.fragment_shader;
      rop_q <= registers_q.all.rop;
      if (count_limit_i < registers_q.all.index_fetch.count) index_fetch_q.count <= count_limit_i;
    end else if (launch_i) begin
      texture_q <= 0;
      vertex_texture_q <= 0;
      geometry_texture_q <= 0;
      vertex_fetch_q <= 0;
      index_fetch_q <= 0;
      vertex_shader_q <= 0;
      primitive_assembly_q <= 0;
      geometry_shader_q <= 0;
      stream_out_q <= 0;
      clipper_q <= 0;
      setup_q <= 0;
      rasterizer_q <= 0;
      depth_stencil_q <= 0;
      interpolator_q <= 0;
      fragment_shader_q <= 0;
      rop_q <= 0;
      index_fetch_q.barrier <= is_barrier_i;
    end
    if (!rst_ni) begin
      registers_q <= 0;
    end else if (write_i && int'(write_word_i) < RegisterWords) begin
      registers_q[32*write_word_i+:32] <= write_data_i;
    end
  end

  logic [15:0] rooms;
  assign room_o = &rooms;

  stream_queue #(texture_state_t, CommandProcessorContexts) u_texture (
      .clk_i, .rst_ni,
      .room_o(rooms[0]), .claim_i(launch_i), .push_i(staged_q), .item_i(texture_q),
      .valid_o(texture_valid_o), .ready_i(texture_ready_i), .item_o(texture_o)
  );
  stream_queue #(texture_state_t, CommandProcessorContexts) u_vertex_texture (
      .clk_i, .rst_ni,
      .room_o(rooms[1]), .claim_i(launch_i), .push_i(staged_q), .item_i(vertex_texture_q),
      .valid_o(vertex_texture_valid_o), .ready_i(vertex_texture_ready_i), .item_o(vertex_texture_o)
  );
  stream_queue #(texture_state_t, CommandProcessorContexts) u_geometry_texture (
      .clk_i, .rst_ni,
      .room_o(rooms[2]), .claim_i(launch_i), .push_i(staged_q), .item_i(geometry_texture_q),
      .valid_o(geometry_texture_valid_o), .ready_i(geometry_texture_ready_i),
      .item_o(geometry_texture_o)
  );
  stream_queue #(vertex_fetch_state_t, CommandProcessorContexts) u_vertex_fetch (
      .clk_i, .rst_ni,
      .room_o(rooms[3]), .claim_i(launch_i), .push_i(staged_q), .item_i(vertex_fetch_q),
      .valid_o(vertex_fetch_valid_o), .ready_i(vertex_fetch_ready_i), .item_o(vertex_fetch_o)
  );
  stream_queue #(index_fetch_state_t, CommandProcessorContexts) u_index_fetch (
      .clk_i, .rst_ni,
      .room_o(rooms[4]), .claim_i(launch_i), .push_i(staged_q), .item_i(index_fetch_q),
      .valid_o(index_fetch_valid_o), .ready_i(index_fetch_ready_i), .item_o(index_fetch_o)
  );
  stream_queue #(shader_state_t, CommandProcessorContexts) u_vertex_shader (
      .clk_i, .rst_ni,
      .room_o(rooms[5]), .claim_i(launch_i), .push_i(staged_q), .item_i(vertex_shader_q),
      .valid_o(vertex_shader_valid_o), .ready_i(vertex_shader_ready_i), .item_o(vertex_shader_o)
  );
  stream_queue #(primitive_assembly_state_t, CommandProcessorContexts) u_primitive_assembly (
      .clk_i, .rst_ni,
      .room_o(rooms[6]), .claim_i(launch_i), .push_i(staged_q), .item_i(primitive_assembly_q),
      .valid_o(primitive_assembly_valid_o), .ready_i(primitive_assembly_ready_i),
      .item_o(primitive_assembly_o)
  );
  stream_queue #(shader_state_t, CommandProcessorContexts) u_geometry_shader (
      .clk_i, .rst_ni,
      .room_o(rooms[7]), .claim_i(launch_i), .push_i(staged_q), .item_i(geometry_shader_q),
      .valid_o(geometry_shader_valid_o), .ready_i(geometry_shader_ready_i),
      .item_o(geometry_shader_o)
  );
  stream_queue #(stream_out_state_t, CommandProcessorContexts) u_stream_out (
      .clk_i, .rst_ni,
      .room_o(rooms[8]), .claim_i(launch_i), .push_i(staged_q), .item_i(stream_out_q),
      .valid_o(stream_out_valid_o), .ready_i(stream_out_ready_i), .item_o(stream_out_o)
  );
  stream_queue #(clipper_state_t, CommandProcessorContexts) u_clipper (
      .clk_i, .rst_ni,
      .room_o(rooms[9]), .claim_i(launch_i), .push_i(staged_q), .item_i(clipper_q),
      .valid_o(clipper_valid_o), .ready_i(clipper_ready_i), .item_o(clipper_o)
  );
  stream_queue #(setup_state_t, CommandProcessorContexts) u_setup (
      .clk_i, .rst_ni,
      .room_o(rooms[10]), .claim_i(launch_i), .push_i(staged_q), .item_i(setup_q),
      .valid_o(setup_valid_o), .ready_i(setup_ready_i), .item_o(setup_o)
  );
  stream_queue #(rasterizer_state_t, CommandProcessorContexts) u_rasterizer (
      .clk_i, .rst_ni,
      .room_o(rooms[11]), .claim_i(launch_i), .push_i(staged_q), .item_i(rasterizer_q),
      .valid_o(rasterizer_valid_o), .ready_i(rasterizer_ready_i), .item_o(rasterizer_o)
  );
  stream_queue #(depth_stencil_state_t, CommandProcessorContexts) u_depth_stencil (
      .clk_i, .rst_ni,
      .room_o(rooms[12]), .claim_i(launch_i), .push_i(staged_q), .item_i(depth_stencil_q),
      .valid_o(depth_stencil_valid_o), .ready_i(depth_stencil_ready_i), .item_o(depth_stencil_o)
  );
  stream_queue #(interpolator_state_t, CommandProcessorContexts) u_interpolator (
      .clk_i, .rst_ni,
      .room_o(rooms[13]), .claim_i(launch_i), .push_i(staged_q), .item_i(interpolator_q),
      .valid_o(interpolator_valid_o), .ready_i(interpolator_ready_i), .item_o(interpolator_o)
  );
  stream_queue #(shader_state_t, CommandProcessorContexts) u_fragment_shader (
      .clk_i, .rst_ni,
      .room_o(rooms[14]), .claim_i(launch_i), .push_i(staged_q), .item_i(fragment_shader_q),
      .valid_o(fragment_shader_valid_o), .ready_i(fragment_shader_ready_i),
      .item_o(fragment_shader_o)
  );
  stream_queue #(rop_state_t, CommandProcessorContexts) u_rop (
      .clk_i, .rst_ni,
      .room_o(rooms[15]), .claim_i(launch_i), .push_i(staged_q), .item_i(rop_q),
      .valid_o(rop_valid_o), .ready_i(rop_ready_i), .item_o(rop_o)
  );
endmodule
