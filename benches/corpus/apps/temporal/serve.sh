#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_conda temporalio-cli=1.7.0
fresh_data
# The service takes the next port.
address=127.0.0.1:$((port + 1))
listening $((port + 1)) && fail "port $((port + 1)) is in use"
export TEMPORAL_VERSION_CHECK_DISABLED=1 TEMPORAL_NOTIFY_ON_NEW_VERSION=false
start temporal server start-dev --ip 127.0.0.1 --ui-port "$port" --port $((port + 1)) --namespace archive --log-level error

call() { temporal "$@" --address "$address" >/dev/null; }
for workflow in ShipOrder:order-kettle ShipOrder:order-blanket SendInvoice:invoice-march Refund:refund-lamp Restock:restock-garden; do
  call workflow start --task-queue shop --type "${workflow%:*}" --workflow-id "${workflow#*:}"
done
call workflow terminate --workflow-id refund-lamp
for schedule in nightly-backup weekly-report stock-count; do
  call schedule create --schedule-id "$schedule" --cron '0 3 1 1 *' --task-queue shop --type Report --workflow-id "$schedule"
done
ready
