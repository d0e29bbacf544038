/* A page has one player, and no main to hold it. */
#pragma once

#include "app/player/player.h"

extern Player web_player;
