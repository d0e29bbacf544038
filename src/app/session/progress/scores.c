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

/* Returns the index that it has taken, or MAX_SCORES. */
static size_t insert(Scores *scores, const Score *score)
{
    size_t index = 0;
    for (; index < scores->count; index++) {
        const Score *other = &scores->rows[index];
        if (score->score > other->score ||
            (score->score == other->score && strcmp(score->date, other->date) < 0)) {
            break;
        }
    }
    if (index < MAX_SCORES) {
        scores->count = MIN(scores->count + 1, MAX_SCORES);
        memmove(&scores->rows[index + 1], &scores->rows[index],
                (scores->count - index - 1) * sizeof *score);
        scores->rows[index] = *score;
    }
    return index;
}

Scores scores_read(uint32_t owner)
{
    Scores scores = {0};
    Buffer folder = {0}, names = {0};
    if (attempt_folder(KEPT_SCORES, owner, false, &folder, NULL)) {
        file_list_folder(buffer_text(&folder), &names, NULL);
    }
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        Score score;
        if (parse_name(name, &score)) {
            insert(&scores, &score);
        }
    }
    buffer_free(&folder);
    buffer_free(&names);
    return scores;
}

static const char *stem_of(uint32_t owner, const Score *score, Buffer *path)
{
    attempt_folder(KEPT_SCORES, owner, false, path, NULL);
    buffer_printf(path, "/%s", score->name);
    return buffer_text(path);
}

const char *scores_flight(uint32_t owner, const Score *score, Buffer *path)
{
    stem_of(owner, score, path);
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

/* The one that a new score would push out: the same game's, or else the last of a full table. */
static const Score *rival_of(const Scores *scores, uint32_t game)
{
    for (size_t i = 0; i < scores->count; i++) {
        if (scores->rows[i].game == game) {
            return &scores->rows[i];
        }
    }
    return scores->count == MAX_SCORES ? &scores->rows[MAX_SCORES - 1] : NULL;
}

bool scores_add(uint32_t owner, int32_t score, const Attempt *attempt, const ArcMachine *machine,
                ArcTime end, unsigned *place, ArcError *error)
{
    Scores before = scores_read(owner), after = before;
    const Score *rival = rival_of(&before, attempt->id);
    Score entry = score_now(score, attempt->id);
    *place = 0;
    if (entry.score <= (rival ? rival->score : 0)) {
        return true;
    }
    Buffer path = {0};
    if (!attempt_folder(KEPT_SCORES, owner, true, &path, error)) {
        buffer_free(&path);
        return false;
    }
    bool ok = attempt_write(attempt, machine, end, stem_of(owner, &entry, &path), error);
    const Score *loser = ok ? rival : &entry;
    if (loser) {
        attempt_remove(stem_of(owner, loser, &path));
    }
    *place = ok ? (unsigned)insert(&after, &entry) + 1 : 0;
    buffer_free(&path);
    return ok;
}
