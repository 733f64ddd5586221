import { invalid, refusal } from "./errors.ts";
import { publish, remove } from "./events.ts";
import { callbackForm, editForm, EPHEMERAL, readForm } from "./forms.ts";
import type { AllowedMentions, EditForm } from "./forms.ts";
import { INTERACTION_LIFE_MS, PRESS_DEADLINE_MS } from "./limits.ts";
import { Reading } from "./markdown.ts";
import { amend, compose, stamp } from "./messages.ts";
import { BLANK, toCard } from "./post.ts";
import type { Post } from "./post.ts";
import { wireMessage } from "./wire.ts";
import type { Interaction, Invocation } from "./world.ts";

const CALLBACK = { reply: 4, deferReply: 5, deferUpdate: 6, update: 7 } as const;
const COMMAND_INTERACTION = 2;
const COMPONENT_INTERACTION = 3;
const ORIGINAL = "@original";

/** What an answer to an interaction may ping when it does not say. */
const USERS_ONLY: AllowedMentions = { parse: ["users"] };

export function interactionCallback(call: Invocation): object | undefined {
  const { world, path, body, query } = call;
  const interaction = world.interactions.get(path.token);
  if (interaction?.id !== path.id) throw refusal(10062);
  const { press, room, at } = interaction;
  if (press.acknowledged) throw refusal(40060);
  if (world.now() - at > PRESS_DEADLINE_MS) throw refusal(10062);
  const { type, data } = readForm(callbackForm, body);
  if (interaction.isCommand && type >= CALLBACK.deferUpdate) {
    throw invalid(["type"], "BASE_TYPE_CHOICES", "A command has no message to update.");
  }
  const post = respond(call, interaction, type, data ?? {});
  press.acknowledged = true;
  press.acknowledgedAt = world.now();
  if (query.get("with_response") !== "true") return undefined;
  return {
    interaction: {
      id: interaction.id,
      type: interaction.isCommand ? COMMAND_INTERACTION : COMPONENT_INTERACTION,
    },
    resource: { type, message: post && wireMessage(world, room, post) },
  };
}

export function createFollowup(call: Invocation): object {
  const interaction = acknowledged(call);
  const post = answer(call, interaction, readForm(editForm, call.body));
  return wireMessage(call.world, interaction.room, post);
}

export function editFollowup(call: Invocation): object {
  const interaction = acknowledged(call);
  const form = readForm(editForm, call.body);
  return wireMessage(call.world, interaction.room, change(call, interaction, form));
}

export function deleteFollowup(call: Invocation): undefined {
  const interaction = acknowledged(call);
  const id = target(call, interaction);
  if (id === undefined) delete interaction.press.note;
  else remove(call.world, interaction.room, interaction.room.post(id));
}

function respond(
  call: Invocation,
  interaction: Interaction,
  type: (typeof CALLBACK)[keyof typeof CALLBACK],
  form: EditForm,
): Post | undefined {
  switch (type) {
    case CALLBACK.deferUpdate:
      return undefined;
    case CALLBACK.update:
      return change(call, interaction, form);
    case CALLBACK.reply:
    case CALLBACK.deferReply: {
      const waiting = { flags: form.flags, content: `${call.bot.username} is thinking...` };
      const post = answer(call, interaction, type === CALLBACK.reply ? form : waiting);
      interaction.originalId = post.flags & EPHEMERAL ? undefined : post.id;
      return post;
    }
  }
}

function answer(call: Invocation, interaction: Interaction, form: EditForm): Post {
  if ((form.flags ?? 0) & EPHEMERAL) return note(call, interaction, form);
  const post = compose(call, interaction.room, form, USERS_ONLY);
  publish(call.world, interaction.room, post);
  return post;
}

function change(call: Invocation, interaction: Interaction, form: EditForm): Post {
  const id = target(call, interaction);
  return id === undefined
    ? note(call, interaction, form)
    : amend(call, interaction.room, id, form, USERS_ONLY);
}

/** Shows the presser alone a message, which never reaches the chat. */
function note(call: Invocation, { press }: Interaction, form: EditForm): Post {
  const content = { ...BLANK, content: form.content ?? "", embeds: form.embeds ?? [] };
  const reading = new Reading(call.world).add(content.content, "block");
  for (const embed of content.embeds) reading.add(toCard(embed, call.world).text, "plain");
  if (!reading.text) throw refusal(50006);
  press.note = reading.text;
  return stamp(call, { ...content, flags: EPHEMERAL });
}

function target({ path }: Invocation, { originalId }: Interaction): string | undefined {
  return path.message === "" || path.message.replace("%40", "@") === ORIGINAL
    ? originalId
    : path.message;
}

/** An interaction's webhook exists only once it has been acknowledged, and not for long. */
function acknowledged({ world, path }: Invocation): Interaction {
  const interaction = world.interactions.get(path.token);
  if (!interaction?.press.acknowledged || interaction.bot.user.id !== path.id) throw refusal(10015);
  if (world.now() - interaction.at > INTERACTION_LIFE_MS) throw refusal(50027);
  if (interaction.room.gone) throw refusal(10003);
  return interaction;
}
