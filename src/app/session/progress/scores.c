#include "app/session/progress/scores.h"

#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "host/clock.h"
#include "host/file.h"

/* What follows the score in a name. A 9 stands for a digit, and an x for a hex digit. */
static const char pattern[] = "-9999-99-99-9999-xxxxxxxx.flight";
enum { DATE_AT = 1, TIME_AT = 12, GAME_AT = 17, STEM_END = 25 };

static bool fits_pattern(const char *text)
{
    for (size_t i = 0; i < sizeof pattern; i++) {
        int digit = number_digit(text[i]);
        if (pattern[i] == '9'   ? digit < 0 || digit > 9
            : pattern[i] == 'x' ? digit < 0
                                : text[i] != pattern[i]) {
            return false;
        }
    }
    return true;
}

static bool parse_name(const char *name, Score *score)
{
    uint64_t value = 0, game = 0;
    const char *rest = number_scan_digits(name, 10, &value);
    if (!rest || value > INT32_MAX || !fits_pattern(rest) || strlen(name) >= sizeof score->name) {
        return false;
    }
    number_scan_digits(rest + GAME_AT, 16, &game);
    *score = (Score){.score = (int32_t)value, .game = (uint32_t)game};
    snprintf(score->date, sizeof score->date, "%.10s %.2s:%.2s", rest + DATE_AT, rest + TIME_AT,
             rest + TIME_AT + 2);
    memcpy(score->name, name, (size_t)(rest - name) + STEM_END);
    return true;
}

static int highest_first(const void *first, const void *second)
{
    const Score *a = first, *b = second;
    return a->score != b->score ? (a->score < b->score) - (a->score > b->score)
                                : strcmp(a->name, b->name);
}

typedef ARRAY(Score) ScoreArray;

static ScoreArray list_all(uint32_t owner, const char *except)
{
    ScoreArray all = {0};
    LOCAL_BUFFER folder = {0}, names = {0};
    if (attempt_folder(KEPT_SCORES, owner, false, &folder, NULL)) {
        file_list_folder(buffer_text(&folder), &names, NULL);
    }
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        Score score;
        if (parse_name(name, &score) && strcmp(score.name, except) != 0) {
            array_push(&all, score);
        }
    }
    array_sort(&all, highest_first);
    return all;
}

/* The count, if the game is not there. */
static size_t row_of(const Scores *scores, uint32_t game)
{
    size_t row = 0;
    while (row < scores->count && scores->rows[row].game != game) {
        row++;
    }
    return row;
}

static bool take_row(Scores *scores, const Score *score)
{
    bool has_room = scores->count < MAX_SCORES && row_of(scores, score->game) == scores->count;
    if (has_room) {
        scores->rows[scores->count++] = *score;
    }
    return has_room;
}

static Scores read_table(uint32_t owner, const char *except)
{
    Scores scores = {0};
    ScoreArray all = list_all(owner, except);
    for (size_t i = 0; i < all.count; i++) {
        take_row(&scores, &all.items[i]);
    }
    array_free(&all);
    return scores;
}

Scores scores_read(uint32_t owner)
{
    return read_table(owner, "");
}

static const char *stem_of(uint32_t owner, const char *name, Buffer *path)
{
    attempt_folder(KEPT_SCORES, owner, false, path, NULL);
    buffer_printf(path, "/%s", name);
    return buffer_text(path);
}

const char *scores_flight(uint32_t owner, const Score *score, Buffer *path)
{
    stem_of(owner, score->name, path);
    buffer_append_text(path, ".flight");
    return buffer_text(path);
}

static Score score_now(int32_t value, uint32_t game)
{
    char date[32], name[80];
    struct tm now = local_date();
    strftime(date, sizeof date, "%Y-%m-%d-%H%M", &now);
    snprintf(name, sizeof name, "%" PRId32 "-%s-%08" PRIx32 ".flight", value, date, game);
    Score score = {0};
    parse_name(name, &score);
    return score;
}

/* What a new score must beat: the same game's, or else the last of a full table. */
static int32_t score_to_beat(const Scores *scores, uint32_t game)
{
    size_t row = MIN(row_of(scores, game), (size_t)MAX_SCORES - 1);
    return row < scores->count ? scores->rows[row].score : 0;
}

/* Deletes what no longer has a row, and returns the game's place. */
static unsigned settle(uint32_t owner, uint32_t game)
{
    Scores scores = {0};
    ScoreArray all = list_all(owner, "");
    LOCAL_BUFFER path = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (!take_row(&scores, &all.items[i])) {
            attempt_remove(stem_of(owner, all.items[i].name, &path));
        }
    }
    array_free(&all);
    size_t row = row_of(&scores, game);
    return row < scores.count ? (unsigned)row + 1 : 0;
}

bool scores_add(uint32_t owner, int32_t score, Attempt *attempt, const ArcMachine *machine,
                ArcTime end, unsigned *place, ArcError *error)
{
    Scores others = read_table(owner, attempt->entry);
    Score entry = score_now(score, attempt->id);
    bool enters = entry.score > score_to_beat(&others, attempt->id);
    bool is_same = enters && strcmp(entry.name, attempt->entry) == 0;
    LOCAL_BUFFER path = {0};
    bool ok =
        !enters || (attempt_folder(KEPT_SCORES, owner, true, &path, error) &&
                    attempt_write(attempt, machine, end, stem_of(owner, entry.name, &path), error));
    const char *loser = ok ? attempt->entry : entry.name;
    if (!is_same && *loser) {
        attempt_remove(stem_of(owner, loser, &path));
    }
    if (ok) {
        snprintf(attempt->entry, sizeof attempt->entry, "%s", enters && !place ? entry.name : "");
    }
    if (place) {
        *place = ok && enters ? settle(owner, attempt->id) : 0;
    }
    return ok;
}
