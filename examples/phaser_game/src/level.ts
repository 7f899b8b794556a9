// The level as text. A map from Tiled, made by `this.make.tilemap({ key })`, works in the same way.
export const tileSize = 32;

/** In the order of the tileset: ground, a ledge, a slope up, a slope down and spikes. */
export const tileSigns = "#=/\\^";
export const tile = { ground: 0, ledge: 1, rising: 2, falling: 3, spikes: 4 };

/** The other signs are things: the Hero, a coin (o), a Crate, a Ball, a Lift, a Seesaw and the Flag. */
export const rows = String.raw`
#                                                #
#                                                #
#                                                #
#                                                #
#                    o o                         #
#         o         =====                 o o    #
#        ===              L                ^     #
#                 o                    ########  #
#     o          ===                             #
#    ===     B                                   #
#           /##\       C        o                #
#  H  o o  /####\      C C      S     ##       F #
##################################################
##################################################`
  .split("\n")
  .slice(1);
