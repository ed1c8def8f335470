// The hardware's float: the operations that fit in one stage. See docs/numbers.md.
// The larger functions stay out of line in simulation, so the model is small and quick to build.
package float_pkg;
  typedef logic [31:0] float_t;

  typedef enum logic [2:0] {
    FloatReciprocal,
    FloatReciprocalSqrt,
    FloatExp2,
    FloatLog2,
    FloatSine,
    FloatCosine
  } transcendental_e;

  localparam float_t FloatSign = 32'h8000_0000;
  localparam float_t FloatOne = 32'h3f80_0000;
  localparam float_t FloatInfinity = 32'h7f80_0000;
  localparam float_t FloatNan = 32'h7fc0_0000;

  function automatic float_t float_absolute(float_t x);
    return x & ~FloatSign;
  endfunction

  function automatic float_t float_negate(float_t x);
    return x ^ FloatSign;
  endfunction

  function automatic logic float_is_nan(float_t x);
    return (x & ~FloatSign) > FloatInfinity;
  endfunction

  function automatic logic float_is_finite(float_t x);
    return (x & FloatInfinity) != FloatInfinity;
  endfunction

  // True of denormals too.
  function automatic logic float_is_zero(float_t x);
    return (x & FloatInfinity) == 0;
  endfunction

  function automatic float_t float_flush(float_t x);
    return (x & FloatInfinity) == 0 ? x & FloatSign : x;
  endfunction

  // The leading zeros of a nibble that is not zero, from a table of two bits an entry.
  function automatic logic [4:0] nibble_zeros(logic [3:0] nibble);
    return 5'(32'h0000_55af >> {nibble, 1'b0} & 3);
  endfunction

  // For a word that is not zero.
  function automatic logic [4:0] leading_zeros_inline(logic [31:0] word);
    logic [31:0] rest;
    logic [ 4:0] count;
    count = 5'(word < 32'h0001_0000) << 4;
    rest = word << count;
    count |= 5'(rest < 32'h0100_0000) << 3;
    rest = word << count;
    count |= 5'(rest < 32'h1000_0000) << 2;
    rest = word << count;
    return count | nibble_zeros(rest[31:28]);
  endfunction

  function automatic logic [4:0] leading_zeros(logic [31:0] word);
    /*verilator no_inline_task*/
    return leading_zeros_inline(word);
  endfunction

  // Rounds 1.significand[30:0] × 2^(exponent - 127). Bit 0 stands for any lower bits too.
  function automatic float_t float_pack(logic sign, int exponent, logic [31:0] significand);
    float_t size;
    if (unsigned'(exponent - 1) < 254) begin
      size = (exponent << 23) + ((32'(significand[30:0]) + 32'h7f + 32'(significand[8])) >> 8);
    end else if (exponent > 0) size = FloatInfinity;
    // Gradual underflow rounds the very largest of these up to the smallest normal number.
    else size = exponent == 0 && significand >= 32'hffff_ff00 ? 32'h0080_0000 : 0;
    return {sign, 31'b0} | size;
  endfunction

  function automatic float_t float_add_inline(float_t a, float_t b);
    float_t major, minor;
    logic [31:0] distance, addend, aligned, opposed, sum;
    logic [4:0] zeros;
    // Masks instead of ?:, whose branches a simulator's host would mispredict half the time.
    major = a ^ (a ^ b) & -(((a & ~FloatSign) - (b & ~FloatSign)) >> 31);
    minor = a ^ b ^ major;
    if (major[30:23] == '1) return major[22:0] != 0 || (a ^ b) == FloatSign ? FloatNan : major;
    if (minor[30:23] == 0) return major[30:23] == 0 ? a & b & FloatSign : major;
    distance = 32'(major[30:23]) - 32'(minor[30:23]);
    if (distance > 25) return major;
    addend  = {2'b01, minor[22:0], 7'b0};
    aligned = addend >> distance[4:0];
    aligned |= 32'(aligned << distance[4:0] != addend);
    opposed = (major ^ minor) >> 31;
    sum = {2'b01, major[22:0], 7'b0} + (aligned ^ -opposed) + opposed;
    if (sum[31:28] != 0) zeros = nibble_zeros(sum[31:28]);
    else if (sum == 0) return 0;
    else zeros = leading_zeros(sum);
    return float_pack(major[31], 32'(major[30:23]) + 1 - 32'(zeros), sum << zeros);
  endfunction

  function automatic float_t float_multiply_inline(float_t a, float_t b);
    logic [47:0] product;
    logic [31:0] significand;
    if (a[30:23] == '1 || b[30:23] == '1) begin
      if (float_is_nan(a) || float_is_nan(b) || a[30:23] == 0 || b[30:23] == 0) return FloatNan;
      return (a ^ b) & FloatSign | FloatInfinity;
    end
    if (a[30:23] == 0 || b[30:23] == 0) return (a ^ b) & FloatSign;
    product = 48'({1'b1, a[22:0]}) * 48'({1'b1, b[22:0]});
    significand = (product[47:16] | 32'(product[15:0] != 0)) << !product[47];
    return float_pack(
        a[31] ^ b[31], 32'(a[30:23]) + 32'(b[30:23]) + 32'(product[47]) - 127, significand
    );
  endfunction

  function automatic float_t float_add(float_t a, float_t b);
    /*verilator no_inline_task*/
    return float_add_inline(a, b);
  endfunction

  function automatic float_t float_multiply(float_t a, float_t b);
    /*verilator no_inline_task*/
    return float_multiply_inline(a, b);
  endfunction

  function automatic float_t float_subtract(float_t a, float_t b);
    return float_add(a, b ^ FloatSign);
  endfunction

  // a × b + c, rounded twice.
  function automatic float_t float_multiply_add(float_t a, float_t b, float_t c);
    /*verilator no_inline_task*/
    return float_add_inline(float_multiply_inline(a, b), c);
  endfunction

  // An integer that sorts as the number does, with every zero at 0.
  function automatic int float_rank(float_t x);
    return x[30:23] == 0 ? 0 : x[31] ? FloatSign - x : x;
  endfunction

  function automatic logic float_less(float_t a, float_t b);
    /*verilator no_inline_task*/
    return !float_is_nan(a) && !float_is_nan(b) && float_rank(a) < float_rank(b);
  endfunction

  function automatic logic float_less_equal(float_t a, float_t b);
    /*verilator no_inline_task*/
    return !float_is_nan(a) && !float_is_nan(b) && float_rank(a) <= float_rank(b);
  endfunction

  function automatic logic float_equal(float_t a, float_t b);
    return a == b && !float_is_nan(a) || float_is_zero(a | b);
  endfunction

  // A NaN loses to a number, and -0 is below +0.
  function automatic float_t float_extreme(float_t a, float_t b, logic largest);
    /*verilator no_inline_task*/
    logic below;
    below = a[31] != b[31] ? a[31] : (a < b) != a[31];
    if (float_is_nan(a)) return float_is_nan(b) ? FloatNan : float_flush(b);
    return float_flush(float_is_nan(b) || below != largest ? a : b);
  endfunction

  function automatic float_t float_minimum(float_t a, float_t b);
    return float_extreme(a, b, 1'b0);
  endfunction

  function automatic float_t float_maximum(float_t a, float_t b);
    return float_extreme(a, b, 1'b1);
  endfunction

  // To an integer: the nearest (ties to even), or else away from zero or toward it.
  function automatic float_t float_integral(float_t x, logic nearest, logic away);
    /*verilator no_inline_task*/
    logic [31:0] fraction, carry;
    if (x[30:23] >= 150) return float_is_nan(x) ? FloatNan : x;
    if (x[30:23] < 127) begin
      if (nearest ? x[30:0] > 31'h3f00_0000 : away && x[30:23] != 0)
        return {x[31], 31'(FloatOne)};
      return x & FloatSign;
    end
    fraction = 32'h007f_ffff >> 5'(x[30:23] - 8'd127);
    if (nearest) carry = (fraction >> 1) + 32'((x & (fraction + 1)) != 0);
    else carry = away ? fraction : 0;
    return (x + carry) & ~fraction;
  endfunction

  function automatic float_t float_floor(float_t x);
    return float_integral(x, 1'b0, x[31]);
  endfunction

  function automatic float_t float_truncate(float_t x);
    return float_integral(x, 1'b0, 1'b0);
  endfunction

  function automatic float_t float_round(float_t x);
    return float_integral(x, 1'b1, 1'b0);
  endfunction

  // Clamps to [0, 1]; NaN and -0 give +0.
  function automatic float_t float_saturate(float_t x);
    return x > FloatInfinity || x < 32'h0080_0000 ? 0 : x > FloatOne ? FloatOne : x;
  endfunction

  // ±size × 2^-fraction_bits, to nearest even. A zero is +0.
  function automatic float_t float_from_magnitude(logic sign, logic [31:0] size, int fraction_bits);
    /*verilator no_inline_task*/
    logic [4:0] zeros;
    if (size == 0) return 0;
    zeros = leading_zeros(size);
    return float_pack(sign, 158 - fraction_bits - 32'(zeros), size << zeros);
  endfunction

  // n × 2^-fraction_bits, for a signed n.
  function automatic float_t float_from_fixed(logic [31:0] n, int fraction_bits);
    return float_from_magnitude(n[31], n[31] ? -n : n, fraction_bits);
  endfunction

  function automatic float_t float_from_int(logic [31:0] n);
    return float_from_fixed(n, 0);
  endfunction

  function automatic float_t float_from_uint(logic [31:0] n);
    return float_from_magnitude(1'b0, n, 0);
  endfunction

  function automatic float_t float_from_int64(logic [63:0] n);
    /*verilator no_inline_task*/
    logic [63:0] size;
    logic [ 5:0] zeros;
    if (n == 0) return 0;
    size = n[63] ? -n : n;
    zeros = {size[63:32] == 0, leading_zeros(size[63:32] == 0 ? size[31:0] : size[63:32])};
    size <<= zeros;
    return float_pack(n[63], 190 - 32'(zeros), size[63:32] | 32'(size[31:0] != 0));
  endfunction

  // x × 2^fraction_bits, to nearest even or toward zero. Saturates; NaN gives 0.
  function automatic int float_to_scaled(float_t x, int fraction_bits, logic nearest);
    /*verilator no_inline_task*/
    int exponent;
    logic [63:0] size;  // 32 fraction bits
    exponent = 32'(x[30:23]) + fraction_bits - 127;
    if (exponent < -1 || float_is_nan(x)) return 0;
    if (exponent > 30) return x[31] ? 32'h8000_0000 : 32'h7fff_ffff;
    size = 64'({1'b1, x[22:0], 8'b0}) << 5'(exponent + 1);
    if (nearest) size += 64'h7fff_ffff + 64'(size[32]);
    return x[31] ? -size[63:32] : size[63:32];
  endfunction

  function automatic int float_to_int(float_t x);
    return float_to_scaled(x, 0, 1'b0);
  endfunction

  // Truncates and saturates; NaN gives 0.
  function automatic logic [31:0] float_to_uint(float_t x);
    if (x > FloatInfinity || x < FloatOne) return 0;
    return x[30:23] > 158 ? '1 : {1'b1, x[22:0], 8'b0} >> 5'(8'd158 - x[30:23]);
  endfunction

  // `fraction_bits` is 0 to 63.
  function automatic int float_to_fixed(float_t x, int fraction_bits);
    return float_to_scaled(x, fraction_bits, 1'b1);
  endfunction

  // floor(saturate(x) × (2^bits - 1) + 1/2), exactly. `bits` is 1 to 24.
  function automatic logic [23:0] float_to_unorm(float_t x, int bits);
    /*verilator no_inline_task*/
    logic [63:0] significand, halves;
    // Below 2^-25 every width gives 0.
    if (x > FloatInfinity || x[30:23] < 102) return 0;
    if (x >= FloatOne) return 24'((1 << bits) - 1);
    significand = 64'({1'b1, x[22:0]});
    halves = ((significand << 5'(bits)) - significand) >> 6'(8'd149 - x[30:23]);
    return 24'((halves + 1) >> 1);
  endfunction

  // n / (2^bits - 1), correctly rounded. `bits` is 1 to 24, and n is below 2^bits.
  function automatic float_t float_from_unorm(logic [23:0] n, int bits);
    /*verilator no_inline_task*/
    logic [31:0] digits;
    logic [ 4:0] zeros;
    if (n == 0) return 0;
    // The quotient's digits are those of n, repeated for ever, so there is never a tie.
    zeros  = leading_zeros(32'(n));
    digits = 32'(n) << zeros;
    for (int i = 0; i < 5; i++) digits |= digits >> (bits << i);
    return float_pack(1'b0, 158 - bits - 32'(zeros), digits | 1);
  endfunction

  // Exact, for its denormals too.
  function automatic float_t float_from_half(logic [15:0] half);
    /*verilator no_inline_task*/
    if (half[14:10] == '1) return half[9:0] != 0 ? FloatNan : {half[15], 31'b0} | FloatInfinity;
    if (half[14:10] != 0) return {half[15], 8'(half[14:10]) + 8'd112, half[9:0], 13'b0};
    return {half[15], 31'b0} | float_from_magnitude(1'b0, 32'(half[9:0]), 24);
  endfunction
endpackage
