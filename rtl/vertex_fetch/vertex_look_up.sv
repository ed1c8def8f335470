// Walks a quad's attributes and vertices, one step a cycle: multiply, check the bounds, look up.
// The ready outputs depend combinationally on the state and the quad.
module vertex_look_up
  import rastrum_pkg::*;
  import vertex_fetch_pkg::*;
(
    input  logic                clk_i,
    input  logic                rst_ni,
    input  logic                state_valid_i,
    output logic                state_ready_o,
    input  vertex_fetch_state_t state_i,
    input  logic                quads_valid_i,
    output logic                quads_ready_o,
    input  vertex_quad_t        quads_i,
    output logic                steps_valid_o,
    input  logic                steps_ready_i,
    output vertex_step_t        steps_o,
    input  logic                ids_ready_i,
    output vertex_ids_t         ids_o,
    output logic                misses_valid_o,
    input  logic                misses_ready_i,
    output read_request_t       misses_o,
    output counter_t            vertices_count_o,
    output counter_t            hits_count_o,
    output counter_t            misses_count_o
);
  localparam int Sets = VertexLines / VertexFetchCacheWays;
  localparam int SetBits = Sets > 1 ? $clog2(Sets) : 1;
  localparam int WayBits = VertexFetchCacheWays > 1 ? $clog2(VertexFetchCacheWays) : 1;

  logic [4:0] slot_q;
  logic [1:0] lane_q;
  logic second_line_q, fetched_q;

  logic room, starts, is_marker, ends_vertices;
  logic [5:0] size_bytes;
  vertex_step_t step;

  function automatic logic [5:0] element_bytes(component_type_e component_type, logic [2:0] count);
    case (component_type)
      ComponentTypeInt8: return 6'(count);
      ComponentTypeInt16, ComponentTypeFloat16: return 6'(count) << 1;
      ComponentTypePacked: return count == 0 ? 0 : 4;
      ComponentTypeFloat64: return 6'(count) << 3;
      default: return 6'(count) << 2;
    endcase
  endfunction

  assign starts = quads_valid_i && state_valid_i && room;

  logic [31:0] divisor, quotient, number;
  assign divisor = state_i.attributes[slot_q].divisor;
  assign number  = divisor == 0 ? quads_i.indices[lane_q] : quotient;

  instance_divider u_divider (
      .clk_i,
      .clear_i(!rst_ni || state_ready_o),
      .slot_i(slot_q),
      .divisor_i(divisor),
      .next_instance_i(quads_i.next_instance[lane_q]),
      .commit_i(step.ends_element),
      .quotient_o(quotient)
  );

  always_comb begin
    {step, size_bytes, is_marker, ends_vertices, quads_ready_o, state_ready_o} = '0;
    if (starts) begin
      is_marker = fetched_q || quads_i.count == 0;
      if (is_marker) begin
        step.token = quads_i.token;
        step.closes_warp = quads_i.closes_warp;
        step.ends_beat = 1'b1;
        quads_ready_o = 1'b1;
        state_ready_o = quads_i.token != TokenData;
      end else begin
        step.format = '{
                is_ids: state_i.attributes[slot_q].is_ids,
                is_integer: state_i.attributes[slot_q].is_integer,
                swap_red_blue: state_i.attributes[slot_q].swap_red_blue,
                normalized: state_i.attributes[slot_q].normalized,
                is_signed: state_i.attributes[slot_q].is_signed,
                components: state_i.attributes[slot_q].components,
                component_type: state_i.attributes[slot_q].component_type
            };
        size_bytes = element_bytes(step.format.component_type, step.format.components);
        // The low bits of the address say at once whether the element needs a second step.
        step.offset_bytes = state_i.attributes[slot_q].address[5:0] +
            number[5:0] * state_i.attributes[slot_q].stride_bytes[5:0];
        step.lane = lane_q;
        step.second_line = second_line_q;
        step.is_read = size_bytes != 0;
        step.ends_element = second_line_q ||
            7'(step.offset_bytes) + 7'(size_bytes) <= 7'(LineBytes);
        step.ends_beat = step.ends_element && 3'(lane_q) + 1'b1 == quads_i.count;
        ends_vertices = step.ends_beat && slot_q + 1'b1 == state_i.attribute_count;
        quads_ready_o = ends_vertices && quads_i.token == TokenData && !quads_i.closes_warp;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {slot_q, lane_q, second_line_q, fetched_q, vertices_count_o} <= '0;
    end else if (starts) begin
      second_line_q <= !is_marker && !step.ends_element;
      if (step.ends_element) lane_q <= step.ends_beat ? '0 : lane_q + 1'b1;
      if (step.ends_beat && !is_marker) slot_q <= ends_vertices ? '0 : slot_q + 1'b1;
      fetched_q <= ends_vertices && !quads_ready_o;
      if (ends_vertices) vertices_count_o <= vertices_count_o + counter_t'(quads_i.count);
    end
  end

  logic multiplied_valid_q, located_valid_q, looked_up_valid_q, hit, misses;
  vertex_step_t multiplied_q, located_q, looked_up_q, answered;
  logic [47:0] offset_q;
  logic [31:0] base_q, available_bytes_q;
  logic [5:0] size_bytes_q;
  logic [25:0] line_q, looked_up_line_q;
  logic [WayBits-1:0] way;

  always_ff @(posedge clk_i) begin
    if (looked_up_valid_q && looked_up_q.is_read) begin
      if (hit) hits_count_o <= hits_count_o + 1'b1;
      else misses_count_o <= misses_count_o + 1'b1;
    end
    if (located_valid_q) begin
      looked_up_q <= located_q;
      looked_up_line_q <= line_q;
    end
    if (multiplied_valid_q) begin
      located_q <= multiplied_q;
      if (offset_q + 48'(size_bytes_q) > 48'(available_bytes_q)) located_q.is_read <= 1'b0;
      line_q <= 26'((base_q + offset_q[31:0]) >> 6) + 26'(multiplied_q.second_line);
    end
    if (starts) begin
      multiplied_q <= step;
      offset_q <= 48'(number) * 48'(state_i.attributes[slot_q].stride_bytes);
      base_q <= state_i.attributes[slot_q].address;
      available_bytes_q <= state_i.attributes[slot_q].available_bytes;
      size_bytes_q <= size_bytes;
    end
    looked_up_valid_q <= rst_ni && located_valid_q;
    located_valid_q <= rst_ni && multiplied_valid_q;
    multiplied_valid_q <= rst_ni && starts;
    if (!rst_ni) {hits_count_o, misses_count_o} <= '0;
  end

  logic unused_evicts, unused_misses_room, unused_ids_room, unused_ids_valid;
  logic [25:0] unused_evicted_tag;

  cache_tags #(
      .Sets(Sets),
      .Ways(VertexFetchCacheWays)
  ) u_tags (
      .clk_i,
      .rst_ni,
      .invalidate_i(located_valid_q && located_q.token == TokenBarrier),
      .look_up_i(located_valid_q && located_q.is_read),
      .set_i(SetBits'(line_q) & SetBits'(Sets - 1)),
      .tag_i(line_q),
      .hit_o(hit),
      .way_o(way),
      .evicts_o(unused_evicts),
      .evicted_tag_o(unused_evicted_tag)
  );

  assign misses = looked_up_valid_q && looked_up_q.is_read && !hit;

  always_comb begin
    answered = looked_up_q;
    answered.miss = misses;
    answered.place = VertexPlaceBits'(32'(way) * Sets + (32'(looked_up_line_q) & (Sets - 1)));
  end

  stream_queue #(
      .item_t(vertex_step_t),
      .Depth (VertexStepsDepth)
  ) u_steps (
      .clk_i,
      .rst_ni,
      .room_o (room),
      .claim_i(starts),
      .push_i (looked_up_valid_q),
      .item_i (answered),
      .valid_o(steps_valid_o),
      .ready_i(steps_ready_i),
      .item_o (steps_o)
  );

  // Ids leave the converter's pipeline a few cycles after their steps leave the queue above.
  fifo #(
      .item_t(vertex_ids_t),
      .Depth (VertexStepsDepth + VertexConvertCycles)
  ) u_ids (
      .clk_i,
      .rst_ni,
      .room_o (unused_ids_room),
      .push_i (step.format.is_ids && step.ends_element),
      .item_i ({number, quads_i.indices[lane_q]}),
      .valid_o(unused_ids_valid),
      .ready_i(ids_ready_i),
      .item_o (ids_o)
  );

  // A miss leaves before its step does, so this queue always has room.
  stream_queue #(
      .item_t(read_request_t),
      .Depth (VertexStepsDepth)
  ) u_misses (
      .clk_i,
      .rst_ni,
      .room_o (unused_misses_room),
      .claim_i(misses),
      .push_i (misses),
      .item_i ({looked_up_line_q, 6'b0}),
      .valid_o(misses_valid_o),
      .ready_i(misses_ready_i),
      .item_o (misses_o)
  );
endmodule
