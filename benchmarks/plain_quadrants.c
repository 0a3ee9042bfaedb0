/* Quadrants in plain C, as a baseline: a bitboard move counter, and an alpha-beta that counts material and advance.
   Bit 0 is a1, with six bits to a row. */

#include <stdint.h>
#include <time.h>

typedef uint64_t Mask;
typedef struct { Mask chips[2]; int seat, room; } Position; /* After `room` more quiet moves it is a draw. */

enum { QUIET_LIMIT = 40, WIN = 100000, CHIP = 100, ROW = 10, WAYS = 5 };
enum { GOES_ON, WON, DRAWN };

static const Mask BOARD = (1ULL << 36) - 1, LEFT = 0x041041041, RIGHT = 0x820820820;
static const Mask HOME[2] = {0xFFF, 0xFFFULL << 24}, GOALS[2] = {0x21ULL << 30, 0x21};
static const int STEPS[2][WAYS] = {{5, 6, 7, -1, 1}, {-7, -6, -5, -1, 1}};

static inline void targets(Position p, Mask reach[WAYS]) {
    Mask own = p.chips[p.seat], enemy = p.chips[!p.seat], free = own & ~GOALS[p.seat];
    Mask open = BOARD & ~own & ~(enemy & GOALS[!p.seat]), beside = open & (enemy | ~HOME[p.seat]);
    Mask ahead = p.seat ? free >> 6 : free << 6;
    reach[0] = (ahead & ~LEFT) >> 1 & open;
    reach[1] = ahead & open;
    reach[2] = (ahead & ~RIGHT) << 1 & open;
    reach[3] = (free & ~LEFT) >> 1 & beside;
    reach[4] = (free & ~RIGHT) << 1 & beside;
}

static inline Position played(Position p, int origin, int target) {
    Mask own = p.chips[p.seat] ^ (1ULL << origin | 1ULL << target), enemy = p.chips[!p.seat] & ~(1ULL << target);
    int is_quiet = enemy == p.chips[!p.seat] && (target == origin + 1 || target == origin - 1);
    return (Position){{p.seat ? enemy : own, p.seat ? own : enemy}, !p.seat, is_quiet ? p.room - 1 : QUIET_LIMIT};
}

/* WON is for the side that has just moved. */
static inline int ending(Position p) {
    Mask own = p.chips[p.seat], enemy = p.chips[!p.seat];
    if ((enemy & GOALS[!p.seat]) == GOALS[!p.seat] || !own) return WON;
    if (!(own & (own - 1)) && !(enemy & (enemy - 1))) return DRAWN;
    if (!(own & ~GOALS[p.seat])) return WON;
    return p.room ? GOES_ON : DRAWN;
}

static inline uint64_t move_count(Position p) {
    Mask reach[WAYS];
    uint64_t total = 0;
    targets(p, reach);
    for (int way = 0; way < WAYS; way++) total += __builtin_popcountll(reach[way]);
    return total;
}

static uint64_t count(Position p, int depth);

/* Inlined once for each seat, so that the seat's shifts and masks are constants. */
static inline __attribute__((always_inline)) uint64_t count_for(int seat, Position p, int depth) {
    Mask reach[WAYS];
    uint64_t total = 0;
    p.seat = seat;
    targets(p, reach);
#pragma GCC unroll 5
    for (int way = 0; way < WAYS; way++)
        for (Mask left = reach[way]; left; left &= left - 1) {
            int target = __builtin_ctzll(left);
            Position next = played(p, target - STEPS[seat][way], target);
            if (ending(next) == GOES_ON) total += depth == 2 ? move_count(next) : count(next, depth - 1);
        }
    return total;
}

static uint64_t count(Position p, int depth) {
    if (depth == 2) return p.seat ? count_for(1, p, 2) : count_for(0, p, 2);
    return p.seat ? count_for(1, p, depth) : count_for(0, p, depth);
}

/* From the start, to a depth of 2 or more. */
uint64_t perft(int depth) { return count((Position){{HOME[0], HOME[1]}, 0, QUIET_LIMIT}, depth); }

static double deadline;
static uint64_t nodes;
static int is_late;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static int worth(Mask chips, int seat) {
    int total = 0;
    for (int row = 0; row < 6; row++)
        total += __builtin_popcountll(chips >> 6 * row & 63) * (CHIP + ROW * (seat ? 5 - row : row));
    return total;
}

static int search(Position p, int depth, int alpha, int beta) {
    int outcome = ending(p);
    if (outcome != GOES_ON) return outcome == WON ? -WIN - depth : 0;
    if (depth == 0) return worth(p.chips[p.seat], p.seat) - worth(p.chips[!p.seat], !p.seat);
    if (is_late || (++nodes % 1024 == 0 && (is_late = now() > deadline))) return 0;
    Mask reach[WAYS], captures_first[2] = {p.chips[!p.seat], ~p.chips[!p.seat]};
    targets(p, reach);
    for (int pass = 0; pass < 2; pass++)
        for (int way = 0; way < WAYS; way++)
            for (Mask left = reach[way] & captures_first[pass]; left; left &= left - 1) {
                int target = __builtin_ctzll(left);
                int score = -search(played(p, target - STEPS[p.seat][way], target), depth - 1, -beta, -alpha);
                if (score >= beta) return beta;
                if (score > alpha) alpha = score;
            }
    return alpha;
}

/* The index of the best of the given moves, each origin * 64 + target. It deepens until the time is up. */
int choose(Mask red, Mask blue, int seat, int room, const int *moves, int move_total, double seconds) {
    Position p = {{red, blue}, seat, room};
    int best = 0;
    deadline = now() + seconds, is_late = 0;
    for (int depth = 0; depth < 60; depth++) {
        int alpha = -2 * WIN, first = best;
        for (int tried = 0; tried < move_total; tried++) {
            int index = (first + tried) % move_total;
            int score = -search(played(p, moves[index] / 64, moves[index] % 64), depth, -2 * WIN, -alpha);
            if (is_late) return best;
            if (score > alpha) alpha = score, best = index;
        }
        if (alpha >= WIN || alpha <= -WIN) break;
    }
    return best;
}
